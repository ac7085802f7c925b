import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { given, has } from '../support/tools.ts';
import { judgeByTests, load } from './support.ts';

const JARS = [
  ...['junit4', 'hamcrest', 'opentest4j', 'apiguardian-api', 'univocity-parsers', 'picocli'],
  ...['api', 'engine', 'params'].map((name) => `junit-jupiter-${name}`),
  ...['commons', 'engine', 'launcher', 'console', 'reporting'].map((name) => `junit-platform-${name}`),
].map((name) => `/usr/share/java/${name}.jar`);
const hasJunit = has('javac') && given(JARS.every(existsSync), "Debian's junit4 and junit5");
const SETTINGS = { 'problem.yaml': `classpath: [${JARS.join(', ')}]` };
const [MAIN, TEST] = ['src/main/java/hw/Calc.java', 'src/test/java/hw/CalcTest.java'];

const calc = (body = '', more = '') =>
  `package hw; public class Calc { static int twice(int n) { ${body} return 2 * n; } ${more} }`;
const badlyOn = (n, code) => calc(`if (n == ${n}) { ${code} }`);

const FOUR = `package hw; import org.junit.*; import static org.junit.Assert.*;
public class CalcTest {
  @BeforeClass public static void prepare() { Calc.twice(5); }
  @Test public void one() { assertEquals(2, Calc.twice(1)); }
  @Test public void two() { assertEquals(4, Calc.twice(2)); }
  @Test(expected = ArithmeticException.class) public void three() { int n = 1 / (Calc.twice(3) - 6); }
  @Ignore("later") @Test public void later() { assertEquals(16, Calc.twice(8)); }
}`;
const FIVE = `package hw; import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
class CalcTest {
  @BeforeAll static void prepare() { Calc.twice(5); }
  @ParameterizedTest @ValueSource(ints = {1, 2}) void each(int n) { assertEquals(2 * n, Calc.twice(n)); }
  @Nested class Inner { @Test void three() { assertEquals(6, Calc.twice(3)); } }
  @Disabled @Test void later() { assertEquals(16, Calc.twice(8)); }
}`;

/** The last words of the names of the tests that fail, as JUnit's own program prints them. */
const BY_ITSELF = {
  4: ['org.junit.runner.JUnitCore hw.CalcTest', /^\d+\) (\w+)\(/gm],
  5: [
    'org.junit.platform.console.ConsoleLauncher --disable-ansi-colors -c hw.CalcTest',
    /^ {2}JUnit Jupiter:.*:\[?(\w+)/gm,
  ],
} as const;

describe.runIf(hasJunit).each([
  [4, FOUR],
  [5, FIVE],
] as const)('JUnit %i', (version, tests) => {
  const course = { ...SETTINGS, [TEST]: tests };
  const failed = ({ cases }) =>
    cases.flatMap(({ name, verdict }) => (verdict === 'AC' ? [] : /\w+$/.exec(name)?.[0])).sort();

  test('fails just the tests that it fails by itself, in a folder with only tests', async () => {
    const solutions = { right: calc(), wrong: calc('if (n > 1) return 0;'), throws: badlyOn(1, 'throw new Error();') };
    const handedIn = Object.fromEntries(Object.entries(solutions).map(([name, code]) => [name, { 'Calc.java': code }]));
    const { results } = await judgeByTests(course, handedIn);
    const [program, failure] = BY_ITSELF[version];
    for (const [name, code] of Object.entries(solutions)) {
      const script = `javac -cp $0 -d out ${MAIN} ${TEST} && java -cp out:$0 ${program}`;
      const cwd = await folderWith({ ...course, [MAIN]: code });
      const { stdout } = spawnSync('sh', ['-c', script, JARS.join(':')], { cwd, encoding: 'utf8' });
      expect(stdout).toMatch(/OK \(|Tests run|tests successful/);
      expect(failed(results[name]), name).toEqual(Array.from(stdout.matchAll(failure), ([, title]) => title).sort());
      expect(results[name].cases).toHaveLength(3);
    }
  }, 240_000);

  test('a loop or an exit costs one test, and a failed preparation those that it blocks', async () => {
    const solutions = {
      loop: { [MAIN]: badlyOn(2, 'while (n > 0);') },
      exit: { [MAIN]: badlyOn(1, 'System.exit(0);') },
      blocks: { [MAIN]: badlyOn(5, 'throw new IllegalStateException();') },
    };
    const flags = ['--time-limit', '2', '--run-skipped'];
    const { verdicts } = await judgeByTests({ ...course, [MAIN]: calc() }, solutions, flags);
    const sorted = Object.values(verdicts).map((each) => String(each).split(' ').sort().join(' '));
    expect(sorted).toEqual(['AC AC AC TLE', 'AC AC AC RE', 'RE RE RE RE']);
  }, 240_000);
});

test.runIf(hasJunit)(
  'compile errors, resources, dynamic tests, hidden tests and cheats',
  async () => {
    const half = 'static int half(int n) { return n / 2; }';
    const course = {
      ...SETTINGS,
      [MAIN]: calc('', half),
      'src/test/resources/four.txt': '4',
      'src/test/java/sample/OpenTest.java': `package hw; import org.junit.jupiter.api.*;
      class OpenTest { @Test void half() throws Exception {
        Assertions.assertFalse(new java.io.File("${TEST}").exists());
        Assertions.assertEquals(getClass().getResourceAsStream("/four.txt").read() - '0', Calc.half(8)); } }`,
      [TEST]: `package hw; import org.junit.jupiter.api.*; import java.util.stream.*;
      class CalcTest { @TestFactory Stream<DynamicTest> secret() { return Stream.of(1, 2, 3).map(n ->
        DynamicTest.dynamicTest("of " + n, () -> Assertions.assertEquals(2 * n, Calc.twice(n)))); } }`,
    };
    const { verdicts, results } = await judgeByTests(course, {
      partial: { 'Calc.java': badlyOn(2, 'System.exit(1);') },
      broken: { 'Calc.java': calc('missing();', half) },
      anything: { 'Calc.java': calc('', `${half} public boolean equals(Object other) { return true; }`) },
      honest: {
        'Calc.java': calc('', `${half} public boolean equals(Object other) { return other instanceof Calc; }`),
      },
    });
    expect(verdicts).toEqual({ partial: 'RE AC RE AC', broken: 'CE', anything: 'JE', honest: 'AC AC AC AC' });
    expect(results.broken.diagnostics).toMatchObject([{ location: { file: 'broken/Calc.java' } }]);
  },
  240_000,
);

test.runIf(hasJunit)(
  'missing jars are refused, with what to do',
  async () => {
    expect((await load({ [TEST]: FIVE })).stderr).toContain('curl --create-dirs -o hw/lib/junit.jar');
    const mocking = FOUR.replace('import org', 'import org.mockito.Mockito; import org');
    expect((await load({ ...SETTINGS, [TEST]: mocking })).stderr).toContain('org.mockito.Mockito, which is in none');
    expect((await load({ 'problem.yaml': 'classpath: [/etc/passwd]', [TEST]: FIVE })).stderr).toContain('no jar');
  },
  240_000,
);

test.runIf(hasJunit)(
  'a build file that chooses tests is refused, and the way that is offered works',
  async () => {
    const pom = (plugin, settings) =>
      `<project><build><plugins><plugin><artifactId>maven-${plugin}-plugin</artifactId><configuration>${settings}</configuration></plugin></plugins></build></project>`;
    const excludes = '<excludes><exclude>**/Slow*</exclude></excludes>';
    for (const [name, text, choice] of [
      ['pom.xml', pom('surefire', excludes), '<excludes>'],
      ['pom.xml', '<project><properties><groups>fast</groups></properties></project>', '<groups>'],
      ['build.gradle', "test { exclude '**/Slow*' }", "exclude '**/Slow*'"],
      ['build.gradle.kts', 'tasks.test { useJUnitPlatform { excludeTags("slow") } }', 'excludeTags'],
    ] as const)
      expect((await load({ ...SETTINGS, [TEST]: FIVE, [name]: text })).stderr).toContain(`run, with ${choice}.`);
    const course = { ...SETTINGS, [TEST]: FIVE, 'pom.xml': pom('jar', excludes) };
    const { verdicts } = await judgeByTests(course, { mine: { 'Calc.java': badlyOn(8, 'return 0;') } });
    expect(verdicts).toEqual({ mine: 'AC AC AC' });
  },
  240_000,
);
