import { formatStep, memberStep } from '../../path/format';
import type { Structure } from '../../suggest/structure';
import { branchesOf } from '../tree/places';

/** The path of every place in a structure. An array's positions are left out: they come and go with its length. */
export function pathsIn(structure: Structure, path = '$', paths: string[] = []): string[] {
  paths.push(path);
  const content = { ...(structure.embedded ?? structure), positions: undefined };
  for (const [step, child] of branchesOf(content)) pathsIn(child, path + formatStep(step), paths);
  return paths;
}

/** The structure with only the places that have not been seen, and the way to them. */
export function unseenPart(structure: Structure, seen: ReadonlySet<string>, path = '$'): Structure | undefined {
  if (!seen.has(path)) return structure;
  if (structure.embedded) {
    const embedded = unseenPart(structure.embedded, seen, path);
    return embedded && { ...structure, embedded };
  }
  const members = new Map(
    [...(structure.members ?? [])].flatMap(([name, member]) => {
      const part = unseenPart(member, seen, path + memberStep(name));
      return part ? [[name, part] as const] : [];
    }),
  );
  const [entries, elements] = [structure.entries, structure.elements].map(
    (each) => each && unseenPart(each, seen, `${path}[*]`),
  );
  if (members.size === 0 && !entries && !elements) return undefined;
  return { ...structure, members: structure.members && members, entries, elements, positions: undefined };
}
