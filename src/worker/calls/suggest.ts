export const suggestCalls = {};
