export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET_XMLNS = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

// eslint-disable-next-line no-control-regex -- XML cannot hold these, so Excel spells them _x0001_, which text may mimic.
const NOT_IN_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4})/g;

export function xmlText(text: string): string {
  return text
    .replace(NOT_IN_XML, (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`)
    .replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
