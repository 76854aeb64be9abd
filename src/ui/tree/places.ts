import { childStep, WILDCARD, type Selector, type Step } from '../../path/steps';
import type { Steps } from '../../recipe/edit/steps';
import type { Structure } from '../../suggest/structure';

export type Branch = [Step, Structure];

/** What lies one step into a value. An array's positions, if it has them, stand in for its merged elements. */
export function branchesOf({ members, entries, positions, elements }: Structure): Branch[] {
  return [
    ...Array.from(members ?? [], ([name, member]): Branch => [childStep(name), member]),
    ...(entries ? [[WILDCARD, entries] as Branch] : []),
    ...(positions?.map((element, index): Branch => [childStep(index), element]) ?? []),
    ...(elements && !positions ? [[WILDCARD, elements] as Branch] : []),
  ];
}

/** The places that the steps can lead to. A filter or a slice is taken to let everything through. */
export function locate(from: Structure[], steps: Steps): Structure[] {
  return steps.reduce((places, { descends, selectors }) => {
    const starts = (descends ? withAllBeneath(places) : places).map((place) => place.embedded ?? place);
    return [...new Set(starts.flatMap((start) => selectors.flatMap((selector) => follow(start, selector))))];
  }, from);
}

/** The single values in a structure: nested objects are flattened, and lists are taken whole. */
export function leavesOf(structure: Structure, steps: Steps): Steps[] {
  const isFlat = isOnly(structure, 'object') && structure.members?.size && !structure.entries;
  return isFlat ? partsOf(structure, steps) : [steps];
}

/** The leaves of a value's members or positions; the value itself if it has neither. */
export function partsOf(structure: Structure, steps: Steps): Steps[] {
  const parts = branchesOf(structure).filter(([step]) => step !== WILDCARD);
  return parts.length === 0 ? [steps] : parts.flatMap(([step, part]) => leavesOf(part, [...steps, step]));
}

/** Whether all the values that are not null are of one kind. */
export function isOnly({ kinds, count }: Structure, kind: 'object' | 'array'): boolean {
  return (kinds[kind] ?? 0) > 0 && (kinds[kind] ?? 0) + (kinds.null ?? 0) === count;
}

function follow(structure: Structure, selector: Selector): Structure[] {
  const { members, entries, positions, elements } = structure;
  if (selector.kind === 'name') return [members?.get(selector.name) ?? entries ?? []].flat();
  if (selector.kind === 'index') return [positions?.at(selector.index) ?? elements ?? []].flat();
  return [...(members?.values() ?? []), ...(positions ?? []), ...[entries ?? [], elements ?? []].flat()];
}

function withAllBeneath(places: Structure[]): Structure[] {
  const all = new Set(places);
  for (const place of all) for (const [, child] of branchesOf(place.embedded ?? place)) all.add(child);
  return [...all];
}
