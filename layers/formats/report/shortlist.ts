interface Entry {
  rank: number;
  json: string;
}

/** Keeps the highest-ranked of any number of values as JSON, within a count and a size. Ties go to the earliest. */
export class Shortlist {
  readonly #limits: { count: number; characters: number };
  #entries: Entry[] = [];
  #characters = 0;
  /** The rank of the best value that has been dropped. */
  #floor = Number.NEGATIVE_INFINITY;

  constructor(limits: { count: number; characters: number }) {
    this.#limits = limits;
  }

  offer(rank: number, value: unknown): void {
    if (rank <= this.#floor) return;
    const json = JSON.stringify(value);
    this.#entries.push({ rank, json });
    this.#characters += json.length;
    if (this.#entries.length > 1.5 * this.#limits.count || this.#characters > 1.5 * this.#limits.characters)
      this.#prune();
  }

  /** Best first. */
  values(): string[] {
    this.#prune();
    return this.#entries.map(({ json }) => json);
  }

  #prune(): void {
    this.#entries.sort((a, b) => b.rank - a.rank);
    this.#characters = 0;
    for (const [index, { rank, json }] of this.#entries.entries()) {
      if (index === this.#limits.count || this.#characters + json.length > this.#limits.characters) {
        this.#floor = rank;
        this.#entries.length = index;
        return;
      }
      this.#characters += json.length;
    }
  }
}
