import type { LanguageSettings } from '../../model/language.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Language } from '../language.ts';
import type { Runtime } from '../program.ts';
import { textOf } from '../source.ts';
import type { Toolchain } from './find.ts';
import { compileWith, type Recipe } from './program.ts';
import { testedToolchain } from './self-test.ts';

/** A language that is a recipe, as a workspace has changed it. */
export function toolchainLanguage(id: string, recipe: Recipe, changes: Partial<LanguageSettings> = {}): Language {
  const settings = { ...recipe.settings, ...changes };
  const { name, extensions, headers = [], routineRefusal, outOfMemory, entryPattern } = settings;
  const { hints, linksFiles, roleOfImport, crashReport, promptHint, isUnparsed } = recipe;
  const runtime: Runtime = {
    ...{ name, hints, crashReport, promptHint, routineRefusal },
    crashIn({ stderr }) {
      const thrown = [...stderr.matchAll(recipe.thrown)].at(-1)?.slice(1).find(Boolean)?.replace(/\s+/g, ' ');
      return thrown
        ? { message: /StackOverflowError|RecursionError/.test(thrown) ? `Stack overflow (${thrown})` : thrown }
        : undefined;
    },
    wasDeniedMemory: ({ exitCode, stderr }) =>
      !!outOfMemory && exitCode !== 0 && new RegExp(outOfMemory, 'm').test(stderr),
  };
  const toolchainFor = (sandbox: Sandbox, isRetested?: boolean): Promise<Toolchain> =>
    testedToolchain(
      sandbox,
      settings,
      (toolchain, source) => compileWith(sandbox, [toolchain, recipe, runtime], source, {}),
      isRetested,
    );
  return {
    ...{ ...runtime, extensions, headers, linksFiles, roleOfImport, isUnparsed },
    needsMain: recipe.needsMain || entryPattern !== undefined,
    idOf: () => id,
    async outline(file, neighbours, signal) {
      const outline = await recipe.outline(file, neighbours, signal);
      return entryPattern === undefined
        ? outline
        : { ...outline, hasMain: new RegExp(entryPattern).test(textOf(file)) };
    },
    async installation(sandbox, isRetested) {
      const { version, tools } = await toolchainFor(sandbox, isRetested);
      const remark = settings.selfTest ? undefined : 'which has no selfTest';
      return { version, settings, paths: [...Object.values(tools), ...(settings.readable ?? [])], remark };
    },
    compile: async (sandbox, source, options) =>
      compileWith(sandbox, [await toolchainFor(sandbox), recipe, runtime], source, options),
  };
}
