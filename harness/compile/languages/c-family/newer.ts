import { isDeepStrictEqual } from 'node:util';
import type { LanguageSettings } from '../../../model/language.ts';
import type { Execution } from '../../../sandbox/execute.ts';
import { tooOld } from '../../newer-names.ts';
import type { Lack } from '../../program.ts';
import type { Build } from '../../toolchain/build.ts';

interface Feature {
  /** In an error, and then the line that it quotes. Its first group names the feature. */
  sign: RegExp;
  /** The first GCC that has it. */
  gcc: number;
  /** It is not in the standard that tiltyard asks for. */
  isLater?: boolean;
}

const header = (names: string): RegExp => new RegExp(`^(${names}): No such file`);
const member = (names: string): RegExp => new RegExp(`^.(${names}). (?:is not a member of|in namespace) .std\\b`);
/** With "using namespace std", only a format string tells it from a function that was left out. */
const formatting = (names: string): RegExp => new RegExp(`^.(${names}). was not declared.*\\n.*\\1\\(".*\\{`);

/** What a compiler cannot be asked about, since it has it under no flag. */
const CPP_FEATURES: Feature[] = [
  ...[header, member, formatting].map((sign) => ({ sign: sign('v?format|format_to'), gcc: 13 })),
  ...[header, member, formatting].map((sign) => ({ sign: sign('print|println'), gcc: 14, isLater: true })),
  { sign: header('generator|stdfloat'), gcc: 14, isLater: true },
  { sign: header('flat_map|flat_set'), gcc: 15, isLater: true },
  { sign: member('flat_map|flat_set'), gcc: 15, isLater: true },
  {
    sign: member(
      'zip|zip_transform|enumerate|adjacent|pairwise|chunk|chunk_by|slide|stride|repeat|join_with|cartesian_product',
    ),
    gcc: 13,
    isLater: true,
  },
  { sign: member('fold_left|fold_left_first|fold_right|contains|find_last'), gcc: 13, isLater: true },
  { sign: /^.(to). is not a member of .std::ranges/, gcc: 14, isLater: true },
  { sign: /^expected identifier before .(this).\n.*\(this /, gcc: 14, isLater: true },
];

const C_FEATURES: Feature[] = [
  { sign: header('stdbit\\.h|stdckdint\\.h'), gcc: 14 },
  {
    sign: /^(?:unknown type name )?.(bool|true|false|nullptr|constexpr)\W(?:\n| undeclared|;)/,
    gcc: 13,
    isLater: true,
  },
];

/** For a recipe whose own settings are these, and which could be told to use the later standard with this flag. */
export function newerStandard(
  { name, compile }: LanguageSettings,
  flag: string,
): (failure: Execution, build: Build) => Promise<Lack | undefined> {
  const standard = `${name}23`;
  const setting = `put ${flag} in the compile command of ${name} in tiltyard.yaml`;
  return async (failure, build) => {
    const error = failure.stderr.split(/^.*?: (?:fatal )?error: /m)[1]?.slice(0, 2000);
    if (!error) return undefined;
    // A course that has set its own command has chosen its standard.
    const mayBeLater = isDeepStrictEqual(build.settings.compile, compile);
    const present = Number(/^(?:\S+-)?g(?:cc|\+\+)\S* \(.*?\) (\d+)/.exec(build.toolchain.version)?.[1]);
    const isWanted = mayBeLater || build.settings.compile?.some((word) => /^-std=.*2[3-9bcx]$/.test(word));
    for (const { sign, gcc, isLater } of name === 'C' ? C_FEATURES : CPP_FEATURES) {
      const feature = sign.exec(error)?.[1];
      if (!feature || !(present < gcc) || (isLater && !isWanted)) continue;
      const lack = tooOld(isLater ? `${standard}'s ${feature}` : feature, 'GCC', gcc, present);
      return isLater && mayBeLater ? { ...lack, fix: `${lack.fix} Then ${setting}.` } : lack;
    }
    const files = new Set(build.errorsIn(failure).flatMap(({ file }) => file ?? []));
    if (!mayBeLater || files.size === 0) return undefined;
    const units = new Set([...build.filesIn(undefined), ...build.filesIn('linked').filter((file) => files.has(file))]);
    const run = await build.run([...build.includeFlags, flag, '-fsyntax-only', '-Wfatal-errors', ...units]);
    return run.exitCode === 0
      ? { message: `It compiles only as ${standard}.`, fix: `To judge it, ${setting}.` }
      : undefined;
  };
}
