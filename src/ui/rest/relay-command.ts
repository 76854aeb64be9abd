import type { Problem } from '../../problem/problem';
import type { Action } from '../controls/action';
import { copyText } from '../controls/clipboard';
import { t } from '../strings';

/** A button to copy the command that starts the relay, if the problem names one. */
export function copyRelayCommand(problem: Pick<Problem, 'details'> | undefined): Action[] {
  const { command, cause } = (problem?.details ?? {}) as { command?: string; cause?: Problem };
  if (!command) return cause ? copyRelayCommand(cause) : [];
  return [{ label: t.rest.relay.copy, onclick: () => copyText(command, t.rest.relay.copied) }];
}
