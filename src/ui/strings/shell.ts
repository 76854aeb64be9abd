export const en = {
  close: 'Close',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  reload: 'Reload',
  partNotLoaded: 'This part of Rowsmith could not be loaded. Check the connection, then reload the page.',
  emptyString: 'Empty string',
  units: { ms: 'ms', s: 's', min: 'min', h: 'h' },
  screens: { label: 'View', build: 'Build', explore: 'Explore' },
  inputTabs: { label: 'Input', paste: 'Paste', files: 'Files', rest: 'REST' },
  run: 'Run',
};

export const zh: typeof en = {
  close: '关闭',
  cancel: '取消',
  dismiss: '关闭提示',
  reload: '重新加载',
  partNotLoaded: '无法加载 Rowsmith 的这一部分。请检查网络连接，然后重新加载页面。',
  emptyString: '空字符串',
  units: { ms: '毫秒', s: '秒', min: '分', h: '小时' },
  screens: { label: '视图', build: '构建', explore: '浏览' },
  inputTabs: { label: '输入', paste: '粘贴', files: '文件', rest: 'REST' },
  run: '运行',
};
