// What tools leave beside a teacher's files. It may hold an earlier version of them, the solution or a password.

/** The only hidden files that are handed out: settings that are written for whoever works on the code. */
const SHARED_SETTINGS =
  /^\.(gitignore|gitattributes|gitkeep|editorconfig|nvmrc|(node|python|java)-version|clang-(format|tidy)|flake8|pylintrc|(babel|eslint|mocha|prettier|swc)(rc(\.(json|ya?ml|[cm]?js))?|ignore))$/;
const BACKUP =
  /~$|^#.*#$|\.(bak|backup|old|orig|rej|save|sw[a-p]|tmp|autosave|sublime-workspace)(\.\d+)?$|___jb_\w+___$/i;
const TOOLS_OWN = /^(node_modules|__pycache__|__MACOSX|__history|Thumbs\.db|desktop\.ini|tempCodeRunnerFile\.\w+)$/;

/** It shows students which variables to set. */
export const isEnvTemplate = (name: string): boolean => /^\.env[.-](example|sample|template|dist)$/i.test(name);

export function isLeftover(name: string): boolean {
  return name.startsWith('.')
    ? !SHARED_SETTINGS.test(name) && !isEnvTemplate(name)
    : BACKUP.test(name) || TOOLS_OWN.test(name);
}

/** What a compiler made while the file of the same name may still have held the solution. */
export function isCompiledFrom(name: string, sources: Set<string>): boolean {
  const [, stem] = /^([^$]+?)(\$.*)?(\.(class|o|obj|pyc|exe))?$/.exec(name) ?? [];
  return stem !== undefined && sources.has(stem);
}

/** The names, without their extensions, of the files among these that are compiled. */
export function sourcesAmong(names: string[]): Set<string> {
  return new Set(names.flatMap((name) => /^(.+)\.(java|kt|c|cc|cpp|cxx|py|rs|go)$/.exec(name)?.[1] ?? []));
}
