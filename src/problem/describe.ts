import * as general from './messages/general';
import * as json from './messages/json';
import * as recipe from './messages/recipe';
import * as rules from './messages/rules';
import * as database from './messages/database';
import * as input from './messages/input';
import * as rest from './messages/rest';
import * as propose from './messages/propose';
import * as exporting from './messages/export';
import * as storage from './messages/storage';
import * as explore from './messages/explore';
import * as pageApi from './messages/page-api';
import type { Problem } from './problem';

export type Language = 'en' | 'zh';

const en = {
  ...general.en,
  ...json.en,
  ...recipe.en,
  ...rules.en,
  ...database.en,
  ...input.en,
  ...rest.en,
  ...propose.en,
  ...exporting.en,
  ...storage.en,
  ...explore.en,
  ...pageApi.en,
};

export type Messages = typeof en;

const zh: Messages = {
  ...general.zh,
  ...json.zh,
  ...recipe.zh,
  ...rules.zh,
  ...database.zh,
  ...input.zh,
  ...rest.zh,
  ...propose.zh,
  ...exporting.zh,
  ...storage.zh,
  ...explore.zh,
  ...pageApi.zh,
};

/** Puts a problem into words. A detail named `cause` is itself a problem, and reaches its message in words. */
export function describe({ code, details, place }: Problem, language: Language = 'en'): string {
  const messages = language === 'zh' ? zh : en;
  const wording = messages[code] as (details: unknown, cause: string) => string;
  const { cause } = (details ?? {}) as { cause?: Problem };
  const text = wording(details, cause ? describe(cause, language) : '');
  return place ? general.atPlace[language](place, text) : text;
}
