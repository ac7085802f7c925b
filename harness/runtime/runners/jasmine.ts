// Node loads this before jasmine's command.
import { failureOf } from './failure.ts';
import { requireAs } from './installed.ts';
import { Progress } from './progress.ts';
import { type Jasmine, JasmineWatch } from './watch-jasmine.ts';

interface JasmineCommand {
  jasmine: Jasmine;
  specFiles: string[];
  /** It gives a promise since version 3.7. */
  loadSpecs(): Promise<void> | undefined;
}

const progress = new Progress();
const from = requireAs();
const { prototype } = from('./lib/jasmine.js') as { prototype: JasmineCommand };
const { loadSpecs } = prototype;
const isAsync = loadSpecs.constructor.name === 'AsyncFunction';

/** Yields once for each file, having made it the only one. By itself, jasmine would give up at the first that fails. */
function* eachFile(command: JasmineCommand): Generator<(error: unknown) => void> {
  const [{ specFiles }, watch] = [command, new JasmineWatch(progress, command.jasmine)];
  for (const file of specFiles) {
    command.specFiles = [file];
    progress.load(file);
    let isSound = true;
    yield (error) => {
      isSound = false;
      progress.broken(file, failureOf(Object(error).cause ?? error));
    };
    watch.claim(isSound ? file : undefined);
  }
  command.specFiles = specFiles;
  watch.follow();
}

async function loadEach(this: JasmineCommand): Promise<void> {
  for (const onError of eachFile(this)) {
    try {
      // An older jasmine goes on at once, so nothing may be awaited there.
      if (isAsync) await loadSpecs.call(this);
      else loadSpecs.call(this);
    } catch (error) {
      onError(error);
    }
  }
}

prototype.loadSpecs = loadEach;
