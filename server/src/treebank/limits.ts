// The sizes past which one tree is refused. Each is several times what the largest treebanks hold.

export const MAX_DEPTH = 500;
export const MAX_TERMINALS = 2_000;
export const MAX_TREE_LENGTH = 1_000_000;
