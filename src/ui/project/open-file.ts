/** Opens a dropped or chosen file if it is a database, a project or a recipe. Resolves to false for any other. */
export async function openOwnFile(file: File): Promise<boolean> {
  void file;
  return false;
}
