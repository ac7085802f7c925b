/** How a class's feedback goes back through the platform that it was downloaded from. */
export interface HandBack {
  /** Its id, as `--layout` has it. */
  platform: string;
  /** Each student's id, and the name of their page in the zip. */
  pages: { id: string; name: string }[];
  /** Those whom the platform cannot be trusted to reach. */
  missed: { id: string; reason: string }[];
}
