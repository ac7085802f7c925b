// Most of a runner's time goes in finding and compiling its own modules. A run with the teacher's code keeps both for the rest.
import { appendFileSync, readFileSync } from 'node:fs';
import Module from 'node:module';
import { dirname, sep } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import type { Plan } from './messages.ts';

/** What one process adds to the file, after its length. */
interface Batch {
  /** V8 checks only the length of the source, hence the sum. */
  code: [path: string, { sum: number; data: Buffer }][];
  found: [request: string, path: string][];
}

interface Loader {
  prototype: { _compile(this: NodeJS.Module, source: string, path: string, format?: unknown): unknown };
  wrap(source: string): string;
  _pathCache: Record<string, string>;
}

const loader = Module as unknown as Loader;
const [append, LENGTH_BYTES] = [appendFileSync, 4];

/** In code from a cache, Node 20 cannot import. This throws for a call of `import`, and not for a comment or a string. */
function requireNoImport(source: string): void {
  const spoilt = source.replace(/\bimport\s*\(/g, '$&,');
  if (spoilt !== source) new Script(loader.wrap(spoilt));
}

function* batchesIn(bytes: Buffer): Generator<Batch> {
  for (let at = 0; at + LENGTH_BYTES <= bytes.length; ) {
    const end = at + LENGTH_BYTES + bytes.readUInt32LE(at);
    if (end <= bytes.length) yield deserialize(bytes.subarray(at + LENGTH_BYTES, end));
    at = end;
  }
}

/** As Node makes it. `createRequire` would give what it loads another parent. */
function requireOf(module: NodeJS.Module): unknown {
  const { resolve, ...rest } = Module.createRequire(module.filename);
  return Object.assign((id: string) => module.require(id), rest, { resolve });
}

/** Gives the function that saves what is new, if this run is to. */
export function useCodeCache({ codeCache, log }: Plan): () => void {
  if (!codeCache) return () => {};
  let batches: Batch[] = [];
  try {
    batches = [...batchesIn(readFileSync(codeCache.file))];
  } catch {
    // Another command may have trimmed it away. It only saves time.
  }
  const kept = new Map(batches.flatMap(({ code }) => code));
  for (const [request, path] of batches.flatMap(({ found }) => found)) loader._pathCache[request] = path;
  const isInstalled = (path: string): boolean =>
    path.includes(`${sep}node_modules${sep}`) && !path.includes(dirname(log));
  const fresh = new Map<string, { sum: number; script: Script }>();
  const compile = loader.prototype._compile;
  loader.prototype._compile = function (source, path, format) {
    const isWanted = kept.has(path) || (codeCache.isToBeMade && isInstalled(path));
    if (!isWanted || !this.filename || format === 'module') return compile.call(this, source, path, format);
    const [sum, entry] = [crc32(source), kept.get(path)];
    const cachedData = entry?.sum === sum ? entry.data : undefined;
    let script: Script;
    try {
      if (!cachedData) requireNoImport(source);
      script = new Script(loader.wrap(source), { filename: path, cachedData });
    } catch {
      // It imports, is an ES module, has a #! line, or is broken. Node knows what to do with each.
      return compile.call(this, source, path, format);
    }
    if (!entry) fresh.set(path, { sum, script });
    return script.runInThisContext().call(this.exports, this.exports, requireOf(this), this, path, dirname(path));
  };
  return () => {
    if (!codeCache.isToBeMade || fresh.size === 0) return;
    const batch = serialize({
      code: Array.from(fresh, ([path, { sum, script }]) => [path, { sum, data: script.createCachedData() }]),
      found: Object.entries(loader._pathCache).filter((pair) => pair.every(isInstalled)),
    } satisfies Batch);
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32LE(batch.length);
    append(codeCache.file, Buffer.concat([length, batch]));
    fresh.clear();
  };
}
