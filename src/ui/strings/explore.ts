export const en = { completions: 'Completions' };

export const zh: typeof en = { completions: '补全建议' };
