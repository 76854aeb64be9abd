import type { Step } from '../path/steps';
import { opened, type Structure } from './structure';

/** The places directly inside this one, each with its member name if it has one. */
export function placesIn(structure: Structure): [name: string | undefined, inner: Structure][] {
  const { members = [], entries, elements, named } = opened(structure);
  return [
    ...members,
    ...(named ?? []),
    ...[entries, named ? undefined : elements].flatMap((inner): [undefined, Structure][] =>
      inner ? [[undefined, inner]] : [],
    ),
  ];
}

/** The places that a path can match. An index, a slice or a filter counts as all the elements. */
export function reach(structure: Structure, steps: readonly Step[]): Structure[] {
  return steps.reduce(
    (places, step) => {
      const starts = step.descends ? places.flatMap(withAllInside) : places;
      return [...new Set(starts.flatMap((place) => matchesIn(place, step)))];
    },
    [structure],
  );
}

export function withAllInside(structure: Structure): Structure[] {
  return [structure, ...placesIn(structure).flatMap(([, inner]) => withAllInside(inner))];
}

function matchesIn(structure: Structure, { selectors }: Step): Structure[] {
  const { members, entries, elements, named, someNames } = opened(structure);
  return selectors.flatMap((selector) => {
    if (named && selector.kind === 'index') return [...named.values()].at(selector.index) ?? [];
    if (selector.kind === 'name') {
      const cell = someNames?.includes(selector.name) ? elements : named?.get(selector.name);
      return [members?.get(selector.name) ?? entries ?? [], cell ?? []].flat();
    }
    if (selector.kind === 'index' || selector.kind === 'slice') return elements ?? [];
    return placesIn(structure).map(([, inner]) => inner);
  });
}
