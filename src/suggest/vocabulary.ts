// Structure decides what becomes a table. These conventions of naming only settle close cases, and help with names.

/** A field that may identify its record. */
export const ID_NAME = /(^|[_$ .-])(o?id|[ug]?uid|key|code|sku|ID)$|[a-z](Id|ID)$|^(Id|UUID|Code|Key|SKU)$|编[号码]$/;

/** A field that surely does, so that its object is a record and no mere envelope. */
export const OWN_ID_NAME = /^_?(id|[ug]uid)$/i;

/** A field that may name a column of a table described beside it. */
export const LABEL_NAME = /^(name|label|title|id|text|(column|field)_?name)$/i;

/** A list that may describe such a table's columns. */
export const LABELS_NAME = /col|field|head|name|key|schema|meta/i;

/** What envelopes call their payload. It says nothing of what the records are. */
export const PAYLOAD_NAME =
  /^_?(d|data|results?|items|list|rows|records|content|values?|objects|docs|documents|hits|features|edges|nodes|elements|embedded|responses?|body|payload|output)$/i;

/** What an API puts around a record's list, as in `comments.nodes`. */
export const LIST_WRAPPER_NAME = /^(data|edges|nodes|results)$/;

/** A field that tells of paging. */
export const PAGING_NAME = /page|^next|cursor|^limit$|has_?more|^last$/i;
