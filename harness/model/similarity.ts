/** Two submissions to one problem that are alike. It is a reason to look, and no finding. */
export interface SimilarPair {
  students: [string, string];
  problem: string;
  /** From 0 to 1. */
  similarity: number;
}
