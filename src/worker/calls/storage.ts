import type { Session } from '../../run/session';

export const storageCalls = (session: Session) => (void session, {});
