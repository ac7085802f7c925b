/** An npm package that programs may import. It says what has to be installed, not where, so it can travel. */
export interface AllowedPackage {
  name: string;
  /** As `npm install` takes them: the package at its version and, if they are installed apart, its types. */
  installs: string[];
  /** Of its files, and those of all that it depends on. */
  digest: string;
}
