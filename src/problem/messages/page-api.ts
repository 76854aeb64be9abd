export const en = {
  badArgument: ({ name, expected }: { name: string; expected: string }) => `“${name}” must be: ${expected}`,
  unknownCallOption: ({ name, known }: { name: string; known: string }) =>
    `There is no option “${name}”. Use: ${known}.`,
  notPlainData: () => 'A recipe or a source must be plain JSON data, with no function or proxy in it.',
  parameterCount: ({ wanted, given }: { wanted: number; given: number }) =>
    `Parameters: a statement takes ${wanted}, but the list holds ${given}. For several statements, use :name and an object.`,
  parameterMissing: ({ name }: { name: string }) =>
    `The parameter ${name} has no value. Give a list for ?, or an object for :name.`,
};

export const zh: typeof en = {
  badArgument: ({ name, expected }) => `“${name}”必须是：${expected}`,
  unknownCallOption: ({ name, known }) => `没有“${name}”这个选项。可用：${known}。`,
  notPlainData: () => '解析方案或数据源必须是纯 JSON 数据，不能含有函数或代理对象。',
  parameterCount: ({ wanted, given }) =>
    `语句需要 ${wanted} 个参数，但列表中有 ${given} 个。多条语句请使用 :name 和对象。`,
  parameterMissing: ({ name }) => `参数 ${name} 没有值。? 请用列表传值，:name 请用对象传值。`,
};
