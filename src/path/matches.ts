/** A list of nodes that can be emptied and filled again without making garbage. */
export class Matches {
  nodes = new Int32Array(16);
  length = 0;

  push(node: number): void {
    if (this.length === this.nodes.length) this.#grow();
    this.nodes[this.length++] = node;
  }

  toArray(): number[] {
    return Array.from(this.nodes.subarray(0, this.length));
  }

  #grow(): void {
    const nodes = new Int32Array(this.length * 2);
    nodes.set(this.nodes);
    this.nodes = nodes;
  }
}
