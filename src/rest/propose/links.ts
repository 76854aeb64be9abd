import type { Source } from '../../recipe/source-schema';
import { literal, namesIn } from '../../recipe/template';
import { queryOf, withNewField, withoutQueryEntry, type RequestField } from '../fields/request-fields';
import { laterLinks, lengthOf, nextLinks } from '../signs/evidence';
import * as names from '../signs/names';
import { isNamed } from '../signs/names';
import { type UnpagedRequest, type PagingCandidate, isStartingPoint } from './candidate';
import { pageInPath } from './counters';

export function links(sample: UnpagedRequest): PagingCandidate[] {
  const { envelope } = sample;
  const [back] = envelope.named(names.PREVIOUS_LINK).filter(({ text }) => text.includes('?'));
  // A request that was copied from the last page has only a link back.
  const spent = back && (back.node === 0 ? back : envelope.named(names.NEXT_LINK)[0]);
  const named = nextLinks(sample);
  const found = named.length > 0 ? named : laterLinks(sample).filter(({ key }) => !key.startsWith('last'));
  return (found.length > 0 ? found : [spent ?? []].flat()).slice(0, 2).map(({ place, text }) => ({
    source: fromStart(sample, found.length > 0 ? text : back.text),
    paging: { kind: 'link', ...(place !== 'header:Link' && { next: place }) },
  }));
}

/** A link cannot change a body, lead back from a page in the path, or fill in a variable that the person wrote. */
export function isBeyondLinks(sample: UnpagedRequest): boolean {
  const isInBody = ({ key, place }: RequestField) =>
    Array.isArray(place) &&
    (names.PAGE.sure.test(key) || isNamed(key, names.OFFSET) || names.CURSOR_PARAMETER.test(key));
  return (
    sample.fields.some(isInBody) || pageInPath(sample).length > 0 || namesIn(sample.source).variables.includes('cursor')
  );
}

/**
 * The request without what placed it on a later page. A `since` is a filter, and stays. Where a link
 * to the first page has the parameter it is kept as there, since some servers send no links without it.
 */
function fromStart(sample: UnpagedRequest, neighbour: string): Source {
  const { source, fields, envelope } = sample;
  const firstLink = envelope.facts.find(({ key }) => /^first(link|pageur[il])?$/.test(key))?.text;
  const [linked, first] = [neighbour, firstLink ?? ''].map(queryOf);
  const placing = fields.filter(({ name, key, value, template, place }) => {
    if (place !== 'query' || template.includes('${') || isStartingPoint(value)) return false;
    const isToken = /cursor|token|pageinfo|marker/.test(key) && names.CURSOR_PARAMETER.test(key);
    if (isToken || names.PAGE.sure.test(key) || names.OFFSET.sure.test(key)) return true;
    const moved = linked.get(name) ?? value;
    const isCountedOn = [1, lengthOf(sample)].includes(Math.abs(Number(moved) - Number(value)));
    const mayPlace = names.mayCountPages(key) || /after|before|maxid/.test(key);
    return moved !== value && (mayPlace || isCountedOn);
  });
  return placing.reduce((rest, { name }) => {
    const value = first.get(name);
    return value ? withNewField(rest, name, literal(value), 'query') : withoutQueryEntry(rest, name);
  }, source);
}
