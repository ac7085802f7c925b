/** Lines of one file, counted from 1, both ends included. */
export interface Region {
  /** As messages show it. */
  file: string;
  firstLine: number;
  lastLine: number;
}

/** Two submissions to one problem that are alike. It is a reason to look, and no finding. */
export interface SimilarPair {
  students: [string, string];
  problem: string;
  /** From 0 to 1. */
  similarity: number;
  /** The longest parts that match, each as it lies in the first student's code and in the second's. */
  matches?: [Region, Region][];
  /** On the first pair of a group that has too many pairs to list: everyone in it. */
  group?: string[];
}
