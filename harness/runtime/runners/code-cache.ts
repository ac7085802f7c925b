// Most of a runner's time goes in finding and compiling its own modules. A run with the teacher's code keeps both for the rest.
import { appendFileSync, readFileSync } from 'node:fs';
import Module from 'node:module';
import { dirname, sep } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import vm from 'node:vm';
import { crc32 } from 'node:zlib';
import type { RunnerPlan } from './messages.ts';

/** What one process adds to the file, after its length. */
interface Batch {
  /** By path and checksum, since V8 checks only the length of the source. */
  code: [key: string, data: Buffer][];
  found: [request: string, path: string][];
}

interface Loader {
  prototype: { _compile(this: NodeJS.Module, source: string, path: string, format?: unknown): unknown };
  wrap(source: string): string;
  _pathCache: Record<string, string>;
}

const loader = Module as unknown as Loader;
const [append, { Script, compileFunction }, LENGTH_BYTES] = [appendFileSync, vm, 4];

function batchesIn(file: string): Batch[] {
  const batches: Batch[] = [];
  try {
    const bytes = readFileSync(file);
    for (let at = 0; at < bytes.length; at += LENGTH_BYTES + bytes.readUInt32LE(at))
      batches.push(deserialize(bytes.subarray(at + LENGTH_BYTES, at + LENGTH_BYTES + bytes.readUInt32LE(at))));
  } catch {
    // Another command may have trimmed it away. It only saves time.
  }
  return batches;
}

/** In code from a cache, Node 20 cannot import. This throws for a call of `import`, and not for a comment or a string. */
function requireNoImport(code: string): void {
  const spoilt = code.replace(/\bimport\s*\(/g, '$&,');
  if (spoilt !== code) new Script(spoilt);
}

/** As Node makes it. `createRequire` would give what it loads another parent. */
function requireOf(module: NodeJS.Module): unknown {
  const { resolve, ...rest } = Module.createRequire(module.filename);
  return Object.assign((id: string) => module.require(id), rest, { resolve });
}

export class CodeCache {
  readonly #plan: RunnerPlan['codeCache'];
  readonly #scratch: string;
  readonly #kept: Map<string, Buffer>;
  readonly #fresh = new Map<string, vm.Script>();

  /** From now on, it serves `require`. */
  constructor({ codeCache, log }: RunnerPlan) {
    const batches = codeCache ? batchesIn(codeCache.file) : [];
    this.#plan = codeCache;
    this.#scratch = dirname(log);
    this.#kept = new Map(batches.flatMap(({ code }) => code));
    for (const [request, path] of batches.flatMap(({ found }) => found)) loader._pathCache[request] = path;
    const [cache, compile] = [this, loader.prototype._compile];
    loader.prototype._compile = function (source, path, format) {
      const script = this.filename && format !== 'module' ? cache.#scriptOf(loader.wrap(source), path) : undefined;
      if (!script) return compile.call(this, source, path, format);
      return script.runInThisContext().call(this.exports, this.exports, requireOf(this), this, path, dirname(path));
    };
  }

  /** jest compiles what tests load by itself: as a script until version 30, and since then as a function. */
  serveContexts(): void {
    vm.Script = new Proxy(Script, {
      construct: (_, [code, options], made) =>
        (made === vm.Script && this.#scriptOf(code, options?.filename)) ||
        Reflect.construct(Script, [code, options], made),
    });
    vm.compileFunction = (code, parameters, options) => {
      const { filename, parsingContext } = options ?? {};
      const script = parsingContext && this.#scriptOf(`(function (${parameters?.join()}) {${code}\n})`, filename);
      return script ? script.runInContext(parsingContext) : compileFunction(code, parameters, options);
    };
  }

  /** Adds what is new to the file, if this run is to. */
  save(): void {
    if (!this.#plan?.isToBeMade || this.#fresh.size === 0) return;
    const batch = serialize({
      code: Array.from(this.#fresh, ([key, script]) => [key, script.createCachedData()]),
      found: Object.entries(loader._pathCache).filter((pair) => pair.every((path) => this.#isInstalled(path))),
    } satisfies Batch);
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32LE(batch.length);
    append(this.#plan.file, Buffer.concat([length, batch]));
    this.#fresh.clear();
  }

  #isInstalled(path: string): boolean {
    return path.includes(`${sep}node_modules${sep}`) && !path.includes(this.#scratch);
  }

  /** Nothing where the code is to be compiled as usual. */
  #scriptOf(code: string, filename = ''): vm.Script | undefined {
    if (!this.#plan || !this.#isInstalled(filename)) return undefined;
    const key = `${filename} ${crc32(code)}`;
    const cachedData = this.#kept.get(key);
    if (cachedData || !this.#plan.isToBeMade) return cachedData && new Script(code, { filename, cachedData });
    try {
      requireNoImport(code);
      const script = this.#fresh.get(key) ?? new Script(code, { filename });
      this.#fresh.set(key, script);
      return script;
    } catch {
      // It imports, is an ES module, has a #! line, or is broken. Its usual compiler knows what to do with each.
      return undefined;
    }
  }
}
