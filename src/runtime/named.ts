/** What the host gave under a name of the shader's. What every object inherits, such as `constructor`, does not count. */
export function valueNamed<Value>(record: Readonly<Record<string, Value>>, name: string): Value | undefined {
  return name in Object.prototype && !Object.hasOwn(record, name) ? undefined : record[name];
}
