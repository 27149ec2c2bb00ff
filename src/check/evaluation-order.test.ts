import { valuesTest } from "../../test/support/values.js";

const declarations = `
  static int at;
  int next() { return In[at++]; }
  groupshared int cells[4];
  struct Cursor { int at; int items[4]; int next() { return at++; } void put() { items[at] = next() + 10; } };`;

valuesTest("the right side of an assignment comes before the left side's subscripts", {
  declarations,
  body: `int t[4] = { 9, 9, 9, 9 }; t[next()] = next();
    int u[4] = { 0, 0, 0, 0 }; int n = In[1]; u[n++] = n; u[n] += n++;
    float4 v = 0; int k = In[0]; v[k] = ++k;
    Cursor c = (Cursor)0; c.put();`,
  values: { "t[0]": 9, "t[1]": 0, "u[1]": 1, "u[2]": 0, "u[3]": 2, "v.x": 0, "v.y": 1, "c.items[1]": 10 },
});

valuesTest("the places that a built-in writes to are located from left to right, before it runs", {
  declarations,
  body: `cells[0] = 1; cells[1] = 2; cells[2] = 3; int i = In[0];
    InterlockedExchange(cells[i++], 7, cells[i]);
    int first = cells[0], second = cells[1];
    int olds[4] = { 0, 0, 0, 0 }; cells[3] = 1; InterlockedAdd(cells[3], 2, olds[cells[3]]);
    float waves[3] = { 5, 5, 5 }; int j = In[0]; sincos(In[j++], waves[j++], waves[j]);
    uint sizes[3] = { 0, 0, 0 }; int m = In[0]; In.GetDimensions(sizes[m++], sizes[m]);`,
  values: {
    first: 7,
    second: 1,
    "olds[1]": 1,
    "olds[3]": 0,
    "waves[1]": 0,
    "waves[2]": 1,
    "sizes[0]": 16,
    "sizes[1]": 4,
  },
});
