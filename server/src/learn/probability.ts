// Turns scores into probabilities.

export function sigmoid(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

export function logit(probability: number): number {
  const clipped = Math.min(Math.max(probability, 1e-6), 1 - 1e-6);
  return Math.log(clipped / (1 - clipped));
}

/** In place. A score of minus infinity rules its outcome out. */
export function softmax(scores: number[]): number[] {
  const top = scores[argmax(scores)];
  let sum = 0;
  for (let at = 0; at < scores.length; at++) {
    scores[at] = Math.exp(scores[at] - top);
    sum += scores[at];
  }
  for (let at = 0; at < scores.length; at++) scores[at] /= sum;
  return scores;
}

/** The first position of the largest score. */
export function argmax(scores: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < scores.length; at++) if (scores[at] > scores[best]) best = at;
  return best;
}
