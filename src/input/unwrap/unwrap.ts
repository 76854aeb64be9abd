import { ByteWriter } from '../../json/byte-writer';
import type { Input } from '../../json/input';
import { parseJson } from '../../json/parse';
import { ARRAY, OBJECT, type Tape } from '../../json/tape';
import { writeJson } from '../../json/text';
import { CLOSE_ARRAY, CLOSE_OBJECT, COMMA, LINE_FEED, OPEN_ARRAY, OPEN_OBJECT } from '../../json/tokens';
import { walk } from '../../json/walk';
import type { ReadControl } from '../bytes';
import { convert, type Converter } from '../convert';
import { DIALECTS, type DialectName } from './dialects';
import { PlainWriter } from './plain-writer';

/** Scans an input and writes it again as plain JSON, one document a line. */
export async function unwrapInput(input: Input, name: DialectName, control: ReadControl): Promise<Input> {
  const dialect = DIALECTS[name];
  const writePlain: Converter = async (out, pause, position) => {
    const writer = new PlainWriter(dialect, out);
    /** The containers that are too large to come whole, outermost first. */
    const open: { kind: number; start: number; isEmpty: boolean }[] = [];
    /** The one among them that starts like a wrapper. It is copied as it comes, and unwrapped when it closes. */
    let largeWrapper: (typeof open)[number] | undefined;
    /** The end of the last value. The brackets that close a truncated input come after it, and are not the input's. */
    let valuesEnd = 0;

    function startItem(key: string | number | null) {
      const parent = open.at(-1);
      if (!parent) return;
      if (!parent.isEmpty) out.byte(COMMA);
      else if (Object.hasOwn(dialect.rules, key ?? '')) largeWrapper ??= parent;
      parent.isEmpty = false;
      if (parent.kind === OBJECT) out.text(`${JSON.stringify(key)}:`);
    }

    function endItem() {
      if (open.length === 0) out.byte(LINE_FEED);
    }

    await walk(input, {
      value(tape, node) {
        startItem(tape.keyOf(node));
        if (largeWrapper) return writeJson(tape, node, out);
        writer.use(tape).write(node);
        endItem();
        valuesEnd = out.length;
      },
      open(kind, key) {
        startItem(key);
        open.push({ kind, start: out.length, isEmpty: true });
        out.byte(kind === ARRAY ? OPEN_ARRAY : OPEN_OBJECT);
      },
      close() {
        const closed = open.pop();
        out.byte(closed?.kind === ARRAY ? CLOSE_ARRAY : CLOSE_OBJECT);
        if (largeWrapper && closed === largeWrapper) {
          const { tape, root } = parseJson(out.bytes.subarray(largeWrapper.start, out.length));
          out.length = largeWrapper.start;
          writer.use(tape).write(root);
          largeWrapper = undefined;
        }
        endItem();
      },
      unreadable({ text }) {
        out.text(`${text}\n`);
        valuesEnd = out.length;
      },
      async pause(offset) {
        position.offset = offset;
        // What may have to be written again must stay in `out`.
        if (largeWrapper || open.at(-1)?.isEmpty) return;
        await pause();
        valuesEnd = out.length;
      },
    });
    if (input.truncated) out.length = valuesEnd;
  };
  return { ...input, ...(await convert(input, control, writePlain)) };
}

/** The first dialect that some object of the input is typical of. */
export async function dialectOf(input: Input): Promise<DialectName | undefined> {
  const scratch = new ByteWriter();
  const names = Object.keys(DIALECTS) as DialectName[];
  const writers = names.map((name) => new PlainWriter(DIALECTS[name], scratch));
  let found: DialectName | undefined;

  function search(tape: Tape, node: number) {
    scratch.length = 0;
    if (tape.kind(node) === OBJECT)
      found ??= names.find((name, index) => DIALECTS[name].isTypical(writers[index].use(tape), node));
    for (let child = tape.first(node); child !== 0 && !found; child = tape.next(child)) search(tape, child);
  }

  await walk(input, { value: search });
  return found;
}
