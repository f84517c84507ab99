// Runs inside the sandbox before the script, and makes `console` and `cua`. A script can tamper with all of this, so
// no limit and no permission is enforced here.
(function (log, methodsJson) {
  const methods = JSON.parse(methodsJson);
  /** The requests that have no reply yet, oldest first. */
  const queue = [];
  let outcome;

  function lineOf(error) {
    const place = /\bscript:(\d+)/.exec(error?.stack);
    return place ? Number(place[1]) : undefined;
  }

  function inWords(value) {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value);
    } catch {
      return String(value);
    }
  }

  function ask(op, app, args) {
    const line = lineOf(new Error());
    return new Promise((resolve, reject) => {
      queue.push({ json: JSON.stringify({ op, app, args, line }), op, line, resolve, reject });
    });
  }

  function withMethods(object, names, app) {
    for (const name of names) {
      Object.defineProperty(object, name, { value: (...args) => ask(name, app, args) });
    }
    return object;
  }

  function failure(thrown) {
    if (thrown?.name !== "CuaError") return { message: inWords(thrown), line: lineOf(thrown) };
    const { message, line, call, op, code } = thrown;
    return { message, line, call, op, code };
  }

  // Text leaves as JSON, or it would end at its first NUL.
  const print = (...values) => log(JSON.stringify(values.map(inWords).join(" ")));
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print };
  globalThis.cua = withMethods({ computer: { target: "windows" } }, methods.cua);

  return {
    async start(script) {
      try {
        outcome = { valueJson: JSON.stringify(await script()) };
      } catch (thrown) {
        outcome = { failure: failure(thrown) };
      }
    },
    /** The script's outcome if it has one, and the next request if there is one. */
    state: () => JSON.stringify({ outcome, requestJson: queue[0]?.json }),
    reply(json) {
      const { op, line, resolve, reject } = queue.shift();
      const { value, app, error } = JSON.parse(json);
      if (error) reject(Object.assign(new Error(error.message), error, { name: "CuaError", op, line }));
      else resolve(app === undefined ? value : withMethods(value, methods.app, app));
    },
  };
});
