import { chooseAndReceiveFiles } from '../input/receive';
import { runs } from '../state/runs.svelte';
import { view } from '../state/view.svelte';
import { work } from '../state/work.svelte';

export type CommandName = 'run' | 'dryRun' | 'undo' | 'redo' | 'openFiles' | 'switchScreen' | 'shortcuts';

interface Command {
  /** Pressed with Ctrl, or with ⌘ on a Mac. */
  key: string;
  shift?: boolean;
  /** Explore, or a text box, has a use of its own for the keys. */
  notIn?: ('explore' | 'text')[];
  enabled?(): boolean;
  perform(): unknown;
}

export const commands: Record<CommandName, Command> = {
  run: { key: 'Enter', notIn: ['explore'], enabled: () => runs.canRun, perform: () => runs.run(work.job) },
  dryRun: {
    key: 'Enter',
    shift: true,
    notIn: ['explore'],
    enabled: () => runs.canRun,
    perform: () => runs.run(work.job, { dryRun: true }),
  },
  undo: { key: 'Z', notIn: ['text'], enabled: () => building() && work.canUndo, perform: () => work.undo() },
  redo: {
    key: 'Z',
    shift: true,
    notIn: ['text'],
    enabled: () => building() && work.canRedo,
    perform: () => work.redo(),
  },
  openFiles: { key: 'O', perform: () => chooseAndReceiveFiles('replace') },
  switchScreen: { key: 'E', perform: () => (view.screen = building() ? 'explore' : 'build') },
  shortcuts: { key: '/', notIn: ['text'], perform: () => (view.listsShortcuts = true) },
};

const onMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function onShortcut(event: KeyboardEvent): void {
  if (!(onMac ? event.metaKey : event.ctrlKey) || event.altKey || document.querySelector('dialog[open]')) return;
  const command = commandFor(event);
  if (!command || (command.notIn?.includes('explore') && !building())) return;
  if (command.notIn?.includes('text') && isTextBox(event.target)) return;
  event.preventDefault();
  event.stopPropagation();
  if (command.enabled?.() !== false) command.perform();
}

export function keysOf(name: CommandName): string[] {
  const { key, shift } = commands[name];
  return [onMac ? '⌘' : 'Ctrl', ...(shift ? ['Shift'] : []), key];
}

function commandFor(event: KeyboardEvent): Command | undefined {
  const pressed = event.key.toUpperCase();
  if (pressed === 'Y' && !onMac) return commands.redo;
  return Object.values(commands).find(
    ({ key, shift = false }) => key.toUpperCase() === pressed && shift === event.shiftKey,
  );
}

function building(): boolean {
  return view.screen === 'build';
}

function isTextBox(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches(':read-write');
}
