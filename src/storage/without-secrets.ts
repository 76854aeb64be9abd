import type { Recipe } from '../recipe/schema';
import { SECRET_PREFIX } from '../recipe/template';
import { isCredential } from '../source/secrets/credentials';
import { moveSecrets } from '../source/secrets/move-secrets';

/** The recipe with a `${secret.name}` in place of each credential that was typed straight into it. */
export function withoutSecrets(recipe: Recipe): Recipe {
  return separateSecrets(recipe).recipe;
}

export function separateSecrets(given: Recipe): { recipe: Recipe; secrets: Record<string, string> } {
  if (!given.source) return { recipe: given, secrets: {} };
  const { source, secrets } = moveSecrets(given.source);
  const variables = Object.entries(given.variables ?? {});
  const hidden = new Map(
    variables.filter(([name, value]) => holdsCredential(given, name, value)) as [string, string][],
  );
  if (hidden.size === 0) return { recipe: { ...given, source }, secrets };

  const renamed = JSON.stringify(source).replace(/(?<!\$)\$\{\s*([^${}]+?)\s*\}/g, (use, name) =>
    hidden.has(name) ? `\${${SECRET_PREFIX}${name}}` : use,
  );
  const plain = Object.fromEntries(variables.filter(([name]) => !hidden.has(name)));
  return {
    recipe: { ...given, variables: plain, source: JSON.parse(renamed) },
    secrets: { ...secrets, ...Object.fromEntries(hidden) },
  };
}

/** A variable that paging sets or a column stores is data, whatever its name. */
function holdsCredential({ source, tables }: Recipe, name: string, value: unknown): boolean {
  const isPaged = source?.paging?.kind === 'loop' && Object.hasOwn(source.paging.next ?? {}, name);
  const isStored = tables.some(({ columns }) => columns?.some(({ variable }) => variable === name));
  return typeof value === 'string' && isCredential([name], value) && !isPaged && !isStored;
}
