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

/** A field that may say what kind of record this is, the likeliest names first. */
export const TYPE_NAMES = [
  /^([@_]?type|resourceType|event(_?(type|name))?)$/i,
  /^(kind|_path|table|action|op|operation)$|[_.-](type|kind)$|[a-z](Type|Kind)$/,
];

/** The two fields of a pair, as in `{"Key": "env", "Value": "prod"}`. */
export const PAIR_KEY_NAME = /^(k|key|name|attribute|field|property|label|trait_type)$|[a-z_](key|name)$/i;
const PAIR_VALUE_NAME = /^(v|val|values?)$|[a-z_]value$/i;

export function pairNamesAmong(names: string[]): [key: string, value: string] | undefined {
  const key = names.find((name) => PAIR_KEY_NAME.test(name));
  const value = names.find((name) => name !== key && PAIR_VALUE_NAME.test(name));
  return key === undefined || value === undefined ? undefined : [key, value];
}

/** What change events call the place of their table, and its key. */
export const CHANGE_SOURCE_NAME = /^(db|database|schema|pkNames)$/;

/** What a tree's nodes call the list of nodes beneath them. */
export const CHILDREN_NAME = /^(child|kids|replies|nodes|sub|下级|子)/i;

/** A field that may hold a time as a number. */
export const TIME_NAME = /time|date|created|updated|modified|expire|(^|_)(at|ts|ms)$|[a-z]At$|时间|日期/i;

/** What files write where a number is missing. */
export const NULL_WORD = /^(NA|N\/A|n\/a|#N\/A|NULL|null|NaN|nan|None|-{1,2}|\.{1,2}|\?|\\N)$/;

/** Strings on which it is worth trying the known spellings of numbers and of dates. */
export const LIKE_A_NUMBER = /^[^\p{L}\d]{0,4}\d[\d.,'’\s]*[^\p{L}\d]{0,3}$/u;
export const LIKE_A_DATE =
  /\d[-/.年] ?\d\d?[-/.月] ?\d|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\d\d|^\\?\/Date\(/i;

/** A field whose digits are a label, not an amount. */
export const CODE_NAME = /zip|postal|phone|mobile|tel$|version|number$|_no$|isbn|ean$|id_?str$|_ts$/i;

/** What columns are often called, and values hardly ever. */
export const COLUMN_NAME =
  /^((first|last|full|user|file|company|product)[ _]?)?(name|id|title|type|status|category|description|e-?mail|phone|address|city|country|region|date|code|notes?|comments?|department|role|url)$|^(姓名|名称|编号|类型|状态|城市|地址|部门|备注|日期)$/i;
