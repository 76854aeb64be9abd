/** A number column's `format` shows how 1234.5 is written. Each has the characters that it takes as its two marks. */
export const NUMBER_FORMATS = new Map([
  ['1,234.5', { group: ',', point: '.' }],
  ['1.234,5', { group: '.', point: ',' }],
  ['1 234,5', { group: ' \u00a0\u202f\u2009', point: ',' }],
  ["1'234.5", { group: "'’", point: '.' }],
]);

/** Other letters beside a number are a unit, a multiple or a code (12 kg, 5 M, SKU 12), and must not be dropped. */
const CURRENCY_CODES =
  'AED ARS AUD BDT BGN BHD BOB BRL CAD CHF CLP CNH CNY COP CRC CZK DKK DOP DZD EGP ETB EUR GBP GEL GHS GTQ HKD HUF ' +
  'IDR ILS INR IQD IRR ISK JOD JPY KES KRW KWD KZT LKR MAD MOP MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN PYG QAR ' +
  'RMB RON RSD RUB SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU UZS VND XAF XOF ZAR';
const CURRENCY_WORDS = 'kr\\.? S?Fr\\.? Rs\\.? Rp\\.? RM zł Kč Ft lei руб\\.? грн 元 円 원 [Ee]uros? eur usd gbp chf';
export const CURRENCY = `(?:US|AU|CA|NZ|HK|NT|MX|CN|JP|[ACRS])?\\p{Sc}|${`${CURRENCY_CODES} ${CURRENCY_WORDS}`.replaceAll(' ', '|')}`;
export const DASH = '[-\u2010-\u2014\u2212\uff0d]';
const MINUS = new RegExp(DASH);
/** What may stand around the digits, `#`, once currencies and spaces are gone and every dash is a hyphen. */
const SIGNS = new Map([
  ['#', ''],
  ['+#', ''],
  ['-#', '-'],
  ['#-', '-'],
  ['(#)', '-'],
]);
const LONGEST_TEXT = 3000;

/** A function that turns `-$1,250.50` into `-1250.50`, or into undefined if the text is no number in this format. */
export function numberNormaliser(format: string): (text: string) => string | undefined {
  const { group, point } = NUMBER_FORMATS.get(format) as { group: string; point: string };
  const margin = `((?:\\s|[+()]|${DASH}|${CURRENCY})*)`;
  const whole = `([1-9]\\d{0,2}(?:[${group}]\\d{3})+|\\d+|(?=[${point}]\\d))`;
  // A price such as "12,-" has a dash in place of its cents.
  const fraction = `(?:[${point}](?:${DASH}{1,2}|(\\d*)))?`;
  const number = new RegExp(`^${margin}${whole}${fraction}((?:e[+-]?|E[+-])\\d{1,3})?${margin}$`, 'u');
  const signsOf = (text: string) =>
    [...text].map((sign) => (MINUS.test(sign) ? '-' : '+()'.includes(sign) ? sign : '')).join('');

  return (text) => {
    const found = text.length > LONGEST_TEXT ? null : number.exec(text);
    if (!found) return undefined;
    const [, before, digits, decimals, exponent = '', after] = found;
    const sign = before === '' && after === '' ? '' : SIGNS.get(`${signsOf(before)}#${signsOf(after)}`);
    if (sign === undefined) return undefined;
    return `${sign}${digits.replace(/\D/g, '') || '0'}${decimals ? `.${decimals}` : ''}${exponent}`;
  };
}
