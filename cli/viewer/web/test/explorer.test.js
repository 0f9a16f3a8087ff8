import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { manyTables, start } from "./browser.js";

const shop = `
Table Customers {
  Id int [pk]
  Email nvarchar(255) [not null, unique]
}
Table Orders {
  Id int [pk]
  Total decimal(18,2) [check: \`Total >= 0\`]
  CustomerId int [not null, ref: > Customers.Id]
}
Table OrderLines {
  Id int [pk]
  OrderId int [ref: > Orders.Id]
}
Table Settings {
  Name varchar(50) [pk]
}`;

let session, shopPage;
before(async () => {
  session = await start();
  shopPage = session.write("extract", session.folder({ "schema.dbml": shop }));
});
after(() => session.stop());

async function open(t, address, options) {
  const page = await session.open(address, options);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.faults, []);
  });
  return page;
}

const table = (page, name) => page.locator(`[data-table="${name}"]`);
const row = (page, name, column) => table(page, name).locator(`[data-column="${column}"]`);
const drawn = (page) => page.locator(".table").evaluateAll((all) => all.map((each) => each.dataset.table).sort());
const showsTables = (page, count) => page.waitForFunction((wanted) => document.querySelectorAll(".table").length === wanted, count);

async function assertApart(page) {
  const boxes = await page.locator(".table .body").evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(boxes.every((a, at) => boxes.slice(at + 1).every((b) => !overlap(a, b))), "tables overlap");
}

test("a small schema opens whole, and a line joins the rows of its columns", async (t) => {
  const page = await open(t, shopPage);
  assert.deepEqual(await drawn(page), ["Customers", "OrderLines", "Orders", "Settings"]);
  await assertApart(page);
  const ends = await page.locator(".link", { hasText: "CustomerId" }).locator(".line").evaluate((line) =>
    [0, line.getTotalLength()].map((at) => line.getPointAtLength(at).matrixTransform(line.getScreenCTM()).y),
  );
  for (const [at, box] of [await row(page, "Customers", "Id").boundingBox(), await row(page, "Orders", "CustomerId").boundingBox()].entries()) {
    assert.ok(Math.abs(ends[at] - box.y - box.height / 2) < 2);
  }
});

test("search finds a column from the keyboard, and the URL brings the view back", async (t) => {
  const page = await open(t, shopPage);
  await page.keyboard.type("/cust eml");
  await page.keyboard.press("Enter");
  await showsTables(page, 2);
  await page.keyboard.press("]");
  await showsTables(page, 3);
  const again = await open(t, page.url());
  assert.deepEqual(await drawn(again), ["Customers", "OrderLines", "Orders"]);
  assert.match(await again.locator(".panel .selected").textContent(), /Email.*schema\.dbml:4/);
  await page.goBack();
  await showsTables(page, 2);
});

test("the keyboard moves between tables and opens the panel", async (t) => {
  const page = await open(t, shopPage);
  await table(page, "Customers").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await page.locator(".panel h2", { hasText: "Orders" }).waitFor();
  assert.match(await page.locator(".panel").textContent(), /Total >= 0.*schema\.dbml:6/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".panel :focus").count(), 1);
  await page.keyboard.press("Escape");
  await page.locator(".panel").waitFor({ state: "hidden" });
  assert.equal(await page.locator(":focus").getAttribute("data-table"), "Orders");
});

test("the join path comes with its SQL", async (t) => {
  const page = await open(t, `${shopPage}#table=Customers`);
  await page.keyboard.type("plines");
  await page.keyboard.press("Enter");
  assert.match(await page.locator("pre").textContent(), /JOIN \[Orders\] t1\s+ON t1.\[CustomerId\] = t0.\[Id\]\s+JOIN \[OrderLines\]/);
  const apart = await open(t, `${shopPage}#focus=Customers&to=Settings`);
  assert.match(await apart.locator(".panel").textContent(), /No chain/);
});

test("a table can be dragged, and the diagram panned and zoomed", async (t) => {
  const page = await open(t, shopPage);
  const drag = async (x, y) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 50);
    await page.mouse.up();
  };
  const [orders, customers] = [await table(page, "Orders").boundingBox(), await table(page, "Customers").boundingBox()];
  await drag(orders.x + 10, orders.y + 10);
  assert.equal(Math.round((await table(page, "Orders").boundingBox()).y - orders.y), 50);
  assert.deepEqual(await table(page, "Customers").boundingBox(), customers);
  await drag(20, 780);
  assert.equal(Math.round((await table(page, "Customers").boundingBox()).x - customers.x), 30);
  await page.keyboard.press("+");
  assert.ok((await table(page, "Customers").boundingBox()).width > customers.width);
});

test("drift is drawn with both values", async (t) => {
  const sketch = "erDiagram\nCustomers {\nint Id PK\nint Email\ndate Birthday\n}";
  const script = "CREATE TABLE Customers (\nId int PRIMARY KEY,\nEmail nvarchar(255))";
  const page = await open(t, session.write("extract", session.folder({ "a.sql": script, "b.mmd": sketch })));
  assert.deepEqual(await row(page, "Customers", "Email").locator(".side-value").allTextContents(), ["nvarchar(255)", "int"]);
  assert.equal(await table(page, "Customers").locator(".ghost").getAttribute("data-column"), "Birthday");
  await page.getByRole("link", { name: "Drift" }).click();
  assert.match(await page.locator(".finding", { hasText: "drift/column-type" }).textContent(), /a\.sql:3.*b\.mmd:4/);
});

test("a diff shows what was added, changed and dropped", async (t) => {
  const next = shop.replace("nvarchar(255)", "nvarchar(100)").replace(/ {2}Total.*\n/, "  PlacedAt date\n").replace(/Table OrderLines[^}]*}/, "");
  const page = await open(t, session.write("diff", session.folder({ "schema.dbml": shop }), session.folder({ "schema.dbml": next })));
  assert.deepEqual(await row(page, "Customers", "Email").locator(".side-value").allTextContents(), ["nvarchar(255)", "nvarchar(100)"]);
  assert.match(await row(page, "Orders", "PlacedAt").getAttribute("class"), /tone-added/);
  assert.match(await row(page, "Orders", "Total").getAttribute("class"), /tone-removed/);
  assert.match(await table(page, "OrderLines").getAttribute("class"), /tone-removed/);
  assert.equal(await page.locator(".link.tone-removed").count(), 1);
});

test("hostile names stay text, in the page and in the saved SVG", async (t) => {
  const name = `</script><img src=x onerror="document.title='owned'"> & \u0001`;
  const entities = [{ name, description: name, columns: [{ name, type: name, default: name }] }];
  const machine = { entity: name, field: name, states: ["New", name], transitions: [{ from: "*", to: name, trigger: "Ship" }] };
  const file = JSON.stringify({ entities, stateMachines: [machine], validationRules: [{ entity: name, field: name, kind: "maxLength", value: "9" }] });
  const page = await open(t, session.write("extract", session.folder({ "er-diagram.json": file })));
  await page.locator(".table").click();
  assert.equal(await page.locator(".panel h2").textContent(), name);
  assert.match(await page.locator(".panel").textContent(), /maxLength 9.*any → .*Ship/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Save as SVG").click()]);
  const found = await page.evaluate((text) => {
    // Parsing the image's style element would breach the page's policy.
    const image = new DOMParser().parseFromString(text.replaceAll("style>", "desc>"), "image/svg+xml");
    return ["parsererror", "img", "script", ".table"].map((selector) => image.querySelectorAll(selector).length + document.querySelectorAll("img").length);
  }, readFileSync(await download.path(), "utf8"));
  assert.deepEqual(found, [0, 0, 0, 1]);
});

test("the theme follows the system and can be switched", async (t) => {
  const page = await open(t, shopPage, { colorScheme: "dark" });
  const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  assert.equal(await scheme(), "dark");
  await page.getByLabel("Switch between light and dark").click();
  assert.equal(await scheme(), "light");
});

test("a large schema opens on a map, and never draws more than can be read", async (t) => {
  const page = await open(t, session.write("extract", session.folder({ "schema.dbml": manyTables(2000) })));
  assert.deepEqual(await drawn(page), []);
  assert.match(await page.locator(".figures").textContent(), /2,000/);
  await page.locator(".card-head").first().click();
  await page.locator(".table").first().waitFor();
  await assertApart(page);
  await page.goto(page.url().replace(/#.*/, "#focus=Area3Part0&depth=4"));
  await page.getByText(/Nearest 40 of/).waitFor();
  await assertApart(page);
});

test("dragged tables keep their places in the URL, in a window of another shape too", async (t) => {
  const page = await open(t, shopPage);
  const places = (of) => of.locator(".table").evaluateAll((all) => all.map((each) => each.getAttribute("transform")));
  const before = await places(page);
  await table(page, "Orders").focus();
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator(".panel h2").waitFor();
  assert.notDeepEqual(await places(page), before);
  assert.deepEqual(await places(await open(t, page.url(), { viewport: { width: 500, height: 900 } })), await places(page));
});

test("a table's columns unfold in place, and a key without a line says where it leads", async (t) => {
  const page = await open(t, `${session.write("extract", session.folder({ "schema.dbml": manyTables(30) }))}#focus=Area0Part5&columns=keys`);
  assert.equal(await row(page, "Area0Part1", "Parent0Id").locator(".type").textContent(), "→ Area0Part0");
  const before = await table(page, "Area0Part5").boundingBox();
  await table(page, "Area0Part5").getByText("10 more columns").click();
  await row(page, "Area0Part5", "Field9").waitFor();
  assert.ok(Math.abs((await table(page, "Area0Part5").boundingBox()).y - before.y) < 3);
  await page.keyboard.press("e");
  await row(page, "Area0Part5", "Field9").waitFor({ state: "detached" });
});

test("the list of tables sorts, and leads to a table", async (t) => {
  const page = await open(t, shopPage);
  await page.keyboard.press("l");
  await page.getByRole("button", { name: "Columns", exact: true }).click();
  await page.locator('[aria-sort="descending"]').waitFor();
  assert.deepEqual(await page.locator(".list a").allTextContents(), ["Orders", "Customers", "OrderLines", "Settings"]);
  await page.locator(".list a").last().click();
  await showsTables(page, 1);
});

test("from afar a table shows its name, and from near its rows", async (t) => {
  const page = await open(t, `${session.write("extract", session.folder({ "schema.dbml": manyTables(150) }))}#view=all`);
  await table(page, "Area0Part0").locator(".poster").waitFor();
  await assertApart(page);
  await page.keyboard.type("++++++++");
  await row(page, "Area0Part0", "Id").waitFor();
  assert.equal(await table(page, "Area0Part0").locator(".poster").isVisible(), false);
});

test("an address that names nothing shows the whole schema", async (t) => {
  const page = await open(t, `${shopPage}#focus=Gone&group=a/b&table=Gone&depth=x&columns=y&open=Gone&moved=Orders,x+,&shape=z`);
  assert.equal((await drawn(page)).length, 4);
});
