const NAMES_SHOWN = 5;

/** The first few of many names. */
export const some = (names: string[], separator: string) =>
  names.slice(0, NAMES_SHOWN).join(separator) + (names.length > NAMES_SHOWN ? '…' : '');

export const en = {
  storageFull: () =>
    'The browser’s storage is full, so your latest changes are not saved. Download the project to keep them, or delete projects that you no longer need.',
  storageRefused: ({ reason }: { reason: string }) =>
    `The browser refused access to its storage (${reason}). Download the project to keep your work.`,
  noStorage: () =>
    'Nothing can be saved here: that takes HTTPS or localhost, and a browser that allows site data. Download the project to keep your work.',
  newerFormat: () =>
    'This was saved by a newer version of Rowsmith, and has been left untouched. Close all Rowsmith tabs and open it again to update.',
  storedPartMissing: () =>
    'Part of this project is missing from the browser’s storage. Open a downloaded copy of it, if you have one.',
  openElsewhere: ({ name }: { name: string }) =>
    `“${name}” is open in another tab that is busy or has unsaved work. Finish there, or close that tab, and try again.`,
  projectDeleted: ({ name }: { name: string }) => `“${name}” was deleted in another tab.`,
  changedOnDisk: ({ names }: { names: string[] }) =>
    `Changed on disk: ${some(names, ', ')}. The browser gives the page a file’s new contents only if you choose or drop it again.`,
  readAgain: ({ names }: { names: string[] }) => `Changed on disk, and read again: ${some(names, ', ')}.`,
  goneFromDisk: ({ names }: { names: string[] }) =>
    `Moved or deleted on disk: ${some(names, ', ')}. The project’s stored copy is used.`,
  waitForQuery: () => 'A query is still running. Wait for it or stop it before you change projects.',
  waitForRun: () => 'A run is under way. Wait for it or cancel it before you change projects.',
  notAProjectFile: ({ name }: { name: string }) => `${name} is neither a Rowsmith project nor a SQLite database.`,
  damagedProjectFile: ({ name }: { name: string }) =>
    `${name} is damaged or cut short, so it was not opened. Download or copy it again.`,
  databaseFileCutShort: () =>
    'This SQLite file is damaged or cut short, so it was not opened. Download or copy it again.',
  databaseFileTooBig: ({ gigabytes }: { gigabytes: number }) =>
    `This SQLite file is over the limit of ${gigabytes} GB for a database, so it was not opened.`,
  notARecipe: ({ name }: { name: string }) => `${name} is not a recipe: a recipe is a JSON object with "tables".`,
  brokenLink: () =>
    'The recipe in this link cannot be read. The link may have been cut short: ask for the recipe file.',
  nothingToUndo: () => 'There is no run to undo.',
  workerCrashed: ({ reason }: { reason: string }) =>
    `The engine crashed (${reason}) and was restarted from the last saved state. If memory ran out, close other tabs or take less data at a time.`,
  workerNotLoaded: () => 'The engine could not be loaded. Check your connection and reload the page.',
};

export const zh: typeof en = {
  projectDeleted: ({ name }) => `“${name}”已在另一个标签页中删除。`,
  changedOnDisk: ({ names }) =>
    `磁盘上的文件已被修改：${some(names, '、')}。须重新选择或拖入，浏览器才会把新内容交给页面。`,
  readAgain: ({ names }) => `磁盘上的文件已被修改，已重新读取：${some(names, '、')}。`,
  goneFromDisk: ({ names }) => `磁盘上的文件已被移动或删除：${some(names, '、')}。现使用项目中保存的副本。`,
  waitForQuery: () => '还有查询在运行。请等它结束或停止后，再切换项目。',
  waitForRun: () => '正在运行。请等它结束或取消后，再切换项目。',
  storageFull: () => '浏览器存储空间已满，最新的更改尚未保存。请下载项目以保留这些更改，或删除不再需要的项目。',
  storageRefused: ({ reason }) => `浏览器拒绝访问存储（${reason}）。请下载项目以保留你的工作。`,
  noStorage: () =>
    '此处无法保存：需要通过 HTTPS 或 localhost 访问，且浏览器允许存储网站数据。请下载项目以保留你的工作。',
  newerFormat: () => '此内容由更新版本的 Rowsmith 保存，未作任何改动。请关闭所有 Rowsmith 标签页后重新打开以更新。',
  storedPartMissing: () => '浏览器存储中缺少此项目的部分数据。如有下载的副本，请打开副本。',
  openElsewhere: ({ name }) =>
    `“${name}”已在另一个标签页中打开，且正忙或有未保存的更改。请先在那里完成或关闭该标签页，然后重试。`,
  notAProjectFile: ({ name }) => `${name} 既不是 Rowsmith 项目，也不是 SQLite 数据库。`,
  damagedProjectFile: ({ name }) => `${name} 已损坏或不完整，未能打开。请重新下载或复制。`,
  databaseFileCutShort: () => '此 SQLite 文件已损坏或不完整，未能打开。请重新下载或复制。',
  databaseFileTooBig: ({ gigabytes }) => `此 SQLite 文件超过数据库 ${gigabytes} GB 的上限，未能打开。`,
  notARecipe: ({ name }) => `${name} 不是解析方案：解析方案是含有 "tables" 的 JSON 对象。`,
  brokenLink: () => '无法读取此链接中的解析方案。链接可能被截断，请改用解析方案文件。',
  nothingToUndo: () => '没有可撤销的运行。',
  workerCrashed: ({ reason }) =>
    `引擎崩溃（${reason}），已从上次保存的状态重新启动。如果是内存不足，请关闭其他标签页，或减少单次处理的数据量。`,
  workerNotLoaded: () => '无法加载引擎。请检查网络连接后刷新页面。',
};
