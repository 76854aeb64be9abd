import type { Session } from '../../run/session';

export const exploreCalls = (session: Session) => (void session, {});
