declare module 'sql.js/dist/sql-wasm-browser.js' {
  export default function initSqlJs(options: {
    instantiateWasm(imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void): void;
  }): Promise<unknown>;
}
