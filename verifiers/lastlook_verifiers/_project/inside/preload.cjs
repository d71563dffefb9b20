// Node.js loads this before each program of one command. A test runner is asked for a report as well.
const fs = require("fs");
const path = require("path");

const settings = JSON.parse(process.env.LASTLOOK_PROBE || "{}");
const report = path.join(settings.reports || "", `${process.pid}`);
const program = (process.argv[1] || "").replace(/\\/g, "/");
const given = process.argv.slice(2).join(" ");
const chosen = [...new Set((settings.select || []).map((id) => id.split("::")[0]))]
  .map((file) => path.join(settings.folder, file))
  .filter((file) => fs.existsSync(file));
const scripts = (settings.measure || []).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
const measured = scripts.map((file) => path.relative(".", path.join(settings.folder, file)));
const measures = measured.length > 0 && !/--coverage/.test(given);

function vitestProvider() {
  const folders = [process.cwd(), path.dirname(fs.realpathSync(program))];
  return ["v8", "istanbul"].find((name) => {
    try {
      return require.resolve(`@vitest/coverage-${name}`, { paths: folders });
    } catch {
      return false;
    }
  });
}

const RUNNERS = [
  ["vitest", /\/vitest(\.m?js)?$/, () => [
    "--run", "--reporter=default", "--reporter=json", `--outputFile.json=${report}.vitest`, ...chosen,
    ...(measures && vitestProvider() ? [
      "--coverage.enabled", `--coverage.provider=${vitestProvider()}`, "--coverage.reporter=lcovonly",
      `--coverage.reportsDirectory=${report}`, ...measured.map((file) => `--coverage.include=${file}`),
    ] : []),
  ]],
  ["jest", /\/(jest(\.js)?|react-scripts\/scripts\/test\.js)$/, () => [
    "--json", `--outputFile=${report}.jest`, "--watch=false", "--watchAll=false", ...chosen,
    ...(measures ? [
      "--coverage", "--coverageReporters=lcovonly", `--coverageDirectory=${report}`, "--coverageThreshold={}",
      ...measured.map((file) => `--collectCoverageFrom=${file}`),
    ] : []),
  ]],
  ["mocha", /\/_?mocha(\.js)?$/, () => ["--reporter", __filename]],
  ["ava", /\/(ava|ava\/entrypoints\/cli\.m?js)$/, () => ["--tap"]],
];

const [runner, , flags] = RUNNERS.find(([, path]) => path.test(program)) || [];
if (runner && settings.reports && !/--(json|outputFile)\b/.test(given)) {
  const end = process.argv.includes("--") ? process.argv.indexOf("--") : process.argv.length;
  process.argv.splice(end, 0, ...flags());
  // This stands if the code under test ends the process, and a run of no tests is no pass.
  fs.writeFileSync(`${report}.${runner}`, '{"testResults": []}');
  // A runner that the tests themselves start is theirs.
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS.replace(settings.preload, "").trim();
}

// Mocha's reporter, which writes Jest's format.
module.exports = function (run) {
  const testResults = [];
  const note = (status) => (test, error) => testResults.push({
    name: test.file || (test.parent || {}).file || "",
    assertionResults: [{ title: test.fullTitle(), status, failureMessages: error ? [`${error.stack || error}`] : [] }],
  });
  const write = fs.writeFileSync;
  run.on("pass", note("passed")).on("fail", note("failed")).on("pending", note("skipped"));
  run.on("end", () => write(`${report}.mocha`, JSON.stringify({ testResults })));
};
