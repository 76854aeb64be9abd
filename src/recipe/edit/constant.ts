/**
 * The value that a person means by what they typed: JSON if it is written exactly as JSON writes it (`12`, `true`,
 * `"12"`), and otherwise the text itself, so that `007` and a 20-digit id stay as they are.
 */
export function readConstant(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? value : text;
  } catch {
    return text;
  }
}

export function showConstant(value: unknown): string {
  return typeof value === 'string' && value !== '' && readConstant(value) === value ? value : JSON.stringify(value);
}
