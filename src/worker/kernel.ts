/** An instance of the loops in `kernel/`, with a memory of its own that is handed out in order. */
export interface LoadedKernel<Loops> {
  readonly kernel: Loops;
  readonly bytes: Uint8Array;
  readonly floats: Float32Array;
  /** Gives the address of so many free bytes. */
  readonly reserve: (size: number) => number;
  /** Copies bytes in, and gives their address. */
  readonly place: (content: Uint8Array) => number;
}

/** A page is 64 KiB. */
export function loadKernel<Loops>(code: WebAssembly.Module, pages: number): LoadedKernel<Loops> {
  const memory = new WebAssembly.Memory({ initial: pages });
  const bytes = new Uint8Array(memory.buffer);
  let used = 0;
  const reserve = (size: number): number => {
    used += size;
    return used - size;
  };
  return {
    kernel: new WebAssembly.Instance(code, { env: { memory } }).exports as Loops,
    bytes,
    floats: new Float32Array(memory.buffer),
    reserve,
    place(content) {
      bytes.set(content, used);
      return reserve(content.length);
    },
  };
}
