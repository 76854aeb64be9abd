import type { Session } from '../../run/session';

export const restCalls = (session: Session) => (void session, {});
