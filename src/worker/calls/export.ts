import type { Session } from '../../run/session';

export const exportCalls = (session: Session) => (void session, {});
