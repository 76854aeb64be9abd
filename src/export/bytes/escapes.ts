const encoder = new TextEncoder();

/** How a format spells the ASCII characters that it cannot take as they are. */
export class Escapes {
  /** By byte: 1 if it has a spelling. */
  readonly isSpecial = new Uint8Array(256);
  readonly spellings: Uint8Array[] = [];
  readonly longest: number;

  constructor(spellings: Record<string, string>) {
    for (const [character, spelling] of Object.entries(spellings)) {
      this.isSpecial[character.charCodeAt(0)] = 1;
      this.spellings[character.charCodeAt(0)] = encoder.encode(spelling);
    }
    this.longest = Math.max(1, ...Object.values(spellings).map((spelling) => spelling.length));
  }
}

/** Spells each of the 32 control characters. */
export function controlCharacters(spell: (character: string) => string): Record<string, string> {
  const characters = Array.from({ length: 32 }, (_, code) => String.fromCharCode(code));
  return Object.fromEntries(characters.map((character) => [character, spell(character)]));
}
