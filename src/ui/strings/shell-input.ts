import { count, measure } from './count';

export const en = {
  inputTabs: { label: 'Input', paste: 'Paste', files: 'Files', rest: 'REST' },
  records: (records: number, soFar: boolean) => `${count(records, 'record')}${soFar ? ' so far' : ''}`,
  paste: {
    label: 'JSON input',
    placeholder: 'Paste or type JSON or JSON Lines',
    keptAsFile: 'That text is too long to edit here, so it was added as a file.',
    showPlace: 'Go to the spot',
  },
  files: {
    none: 'Drop files anywhere on the page',
    choose: 'Choose files',
    add: 'Add files',
    replace: 'Replace files',
    remove: (name: string) => `Remove ${name}`,
    more: (files: number) => `and ${count(files, 'more file')}`,
    encoding: 'Encoding',
  },
  drop: {
    open: 'Drop to open',
    replace: 'Replace the files',
    add: 'Add to the files',
    folder: 'A folder cannot be read. Open it, and drop the files that are inside.',
  },
  repair: {
    button: 'Repair…',
    title: 'Repair the JSON',
    summary: (changes: number, listed: number) =>
      `Repair makes ${count(changes, 'change')}${listed < changes ? `; these are the first ${listed}` : ''}. Check that it has read your data as you meant it.`,
    onlyTheCopy: 'The file on your disk is not changed.',
    cutShort:
      'The input stops in the middle of a value. Repair closes it, but what was cut off stays lost: get a complete copy if you can.',
    place: 'Line:column',
    change: 'Change',
    accept: 'Accept changes',
  },
};

export const zh: typeof en = {
  inputTabs: { label: '输入', paste: '粘贴', files: '文件', rest: 'REST' },
  records: (records, soFar) => `${soFar ? '已读 ' : ''}${measure(records, '条记录')}`,
  paste: {
    label: 'JSON 输入',
    placeholder: '粘贴或输入 JSON、JSON Lines',
    keptAsFile: '文本太长，无法在此编辑，已作为文件添加。',
    showPlace: '定位到出错处',
  },
  files: {
    none: '把文件拖到页面任意位置',
    choose: '选择文件',
    add: '添加文件',
    replace: '替换文件',
    remove: (name) => `移除 ${name}`,
    more: (files) => `另有 ${measure(files, '个文件')}`,
    encoding: '编码',
  },
  drop: {
    open: '松开以打开',
    replace: '替换现有文件',
    add: '添加到现有文件',
    folder: '无法读取文件夹。请打开文件夹，再拖入其中的文件。',
  },
  repair: {
    button: '修复…',
    title: '修复 JSON',
    summary: (changes, listed) =>
      `修复将改动 ${measure(changes, '处')}${listed < changes ? `，以下是前 ${listed} 处` : ''}。请确认改动符合数据的本意。`,
    onlyTheCopy: '磁盘上的文件不会被修改。',
    cutShort: '输入在某个值的中间中断。修复会补全结尾，但被截掉的内容无法找回，请尽量获取完整的数据。',
    place: '行:列',
    change: '改动',
    accept: '接受改动',
  },
};
