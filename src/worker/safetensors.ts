export interface Tensor {
  readonly shape: readonly number[];
  /** A view of the file's own bytes. */
  readonly bytes: Buffer;
}

type Header = Record<string, { shape: number[]; data_offsets: [number, number] }>;

/**
 * A safetensors file is the length of a JSON header, that header, and the bytes that it points
 * into.
 */
export function readTensors(file: Buffer): (name: string) => Tensor {
  const start = 8 + Number(file.readBigUInt64LE());
  const header = JSON.parse(file.toString("utf8", 8, start)) as Header;
  return (name) => ({
    shape: header[name].shape,
    bytes: file.subarray(start).subarray(...header[name].data_offsets),
  });
}
