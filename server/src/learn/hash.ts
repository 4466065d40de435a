// The 32-bit hashes that stand for words, labels and features. Saved models depend on their exact values.

/** FNV-1a over UTF-16 code units. Never 0, which is kept for a masked word. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash || 1;
}

/** The hash of an ordered pair. Fold it over a sequence to hash the sequence. */
export function mix(first: number, second: number): number {
  const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) + 0x27d4eb2f;
  return hash ^ (hash >>> 15);
}
