import type { Session } from '../../run/session';
import { findStart, suggestForSource, trySource, type GivenSource, type TrialRequest } from '../../run/suggest-source';
import { propose } from '../../source/propose/propose';
import type { Control } from '../../task/control';

export const proposeCalls = (session: Session) => ({
  propose,
  trySource: (request: TrialRequest, control?: Control) =>
    session.use((database) => trySource(database, request, control)),
  findStart: (request: TrialRequest, control?: Control) =>
    session.use((database) => findStart(database, request, control)),
  suggestForSource: (request: GivenSource, control?: Control) =>
    session.use((database) => suggestForSource(database, request, control)),
});
