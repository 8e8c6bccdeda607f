/** One paper's report of one pair, as small integers. */
export interface LoggedPair {
  source: number;
  target: number;
  /** Zero where the document's id is no PMID. */
  pmid: number;
  /** In ten-thousandths. */
  score: number;
  effect: number;
}

const FIELDS = 4;
const EFFECT_BITS = 8;

/** A run's pairs at 16 bytes each: an edge can be written only once all its papers are known. */
export class PairLog {
  #rows = new Uint32Array(FIELDS * 1024);
  #count = 0;

  add({ source, target, pmid, score, effect }: LoggedPair): void {
    if (this.#count * FIELDS === this.#rows.length) {
      const full = this.#rows;
      this.#rows = new Uint32Array(full.length * 2);
      this.#rows.set(full);
    }
    this.#rows.set([source, target, pmid, (score << EFFECT_BITS) | effect], this.#count++ * FIELDS);
  }

  /** Every pair, with those of one edge next to each other and best first. */
  *byEdge(): Generator<LoggedPair> {
    const rows = this.#rows;
    const starts = Uint32Array.from({ length: this.#count }, (_, index) => index * FIELDS);
    starts.sort((a, b) => rows[a] - rows[b] || rows[a + 1] - rows[b + 1] || rows[b + 3] - rows[a + 3] || a - b);
    for (const at of starts) {
      const packed = rows[at + 3];
      yield {
        source: rows[at],
        target: rows[at + 1],
        pmid: rows[at + 2],
        score: packed >> EFFECT_BITS,
        effect: packed & (2 ** EFFECT_BITS - 1),
      };
    }
  }
}
