import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hiddenPaths } from "../../src/files/hidden.ts";
import { maskNode, maskSecrets } from "../../src/files/masking.ts";

/** Each case marks its secrets «so», and must come back with just those hidden. */
function assertMasks(path: string, ...cases: string[]) {
  for (const marked of cases) {
    const expected = marked.replace(/«[^»]*»/g, "******");
    assert.equal(maskSecrets(marked.replace(/[«»]/g, ""), path), expected);
    assert.equal(maskSecrets(expected, path), expected);
  }
}

const KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";

Deno.test("YAML keeps names and comments, and hides values", () => {
  assertMasks(
    "application.yml",
    "db:\n  password: «two words» # 数据库密码\n  user: root\n",
    `client-secret: "«a\\"b»"\naccessKeySecret: '«it''s»'\nPASSWORD: «abc#def»`,
    "password: «ｗｉｄｅ»\nsecret: «пароль»",
    "#  password: «retired» # 旧的",
    "redis: {host: cache, password: «hunter», port: 1}",
    "password: ${DB_PASSWORD:«fallback»}",
    "password-prod: «word»\napiV3Key: «word»\nmail.pass: «word»\ntoken: «word»",
    "map-key: «TVDBZ-4DILD-7ON4B-PF9ZA»\nrequest-key: «52549111389893486934»",
    `environment:\n  - MYSQL_ROOT_PASSWORD=«root»\n  - "API_TOKEN=«word»"\n  - TZ=UTC`,
    "env:\n  - name: DB_PASSWORD\n    value: «word»\n  - name: DB_USER\n    value: shop",
    "command: redis-server --requirepass «word» --port 1",
  );
});

Deno.test("values that go on over several lines are hidden line by line", () => {
  assertMasks(
    "a.yaml",
    "pay:\n  private-key: |\n    «first»\n\n    «second: line»\n  url: x",
    "secret: >-\n  «folded»\nnext: 1",
    "password:\n  «below»\nnext: 1",
    "api-keys:\n- «one»\n- «two»\nnext: 1",
  );
  assertMasks("a.properties", "key.secret=«first\\»\n«second»\nnext=1");
  assertMasks("a.toml", `password = """\n«first»\n«second»\n"""\nnext = 1`);
});

Deno.test("settings that hold no secret stay readable", () => {
  assertMasks(
    "application.yml",
    "token-expire: 30\nmax-token: 4096\ntokenHeader: Authorization\npassword-encoder: bcrypt",
    "password: ${DB_PASSWORD}\nsecret: {{ vault.secret }}\npassword: @db.password@",
    "token:\n  header: X-Token\n  expire: 30\npassword:\nnext: 1",
    "password: # 默认为空\nshow-password: false\nkey: user:info\nkey-prefix: shop\nauthor: someone",
  );
  assertMasks("i18n/messages.properties", "user.password=Password\nuser.password.wrong=密码错误");
  assertMasks("src/locales/en.json", `{"password": "password", "token": "access token"}`);
  assertMasks("form.json", `{"password": "请输入密码", "oldPassword": "Old password", "jsonwebtoken": "^9.0.0"}`);
});

Deno.test("properties, INI, TOML, JSON and XML are masked", () => {
  assertMasks("db.properties.bak", "jdbc.password = «p@ss;word»\njdbc.user=root", "jdbc.password «word»");
  assertMasks("my.cnf", "[client]\npassword=«word»");
  assertMasks("redis.conf", "requirepass «word»\nproxy_pass http://backend;");
  assertMasks("a.json", `{"appSecret":"«word»","name":"x"}`, `{"key": "password", "value": "«word»"}`);
  assertMasks(
    "beans.xml",
    "<password>«word»</password><password>\n  «word»\n</password><secret><![CDATA[«a&b»]]></secret>",
    `<property name="password" value="«word»"/><property name="user" value="root"/>`,
    `<property value="«word»" name="password"/><property name="password">«word»</property>`,
    `<property name="password">\n<value>«word»</value></property>`,
    "<name>db.password</name>\n<value>«word»</value>",
    `<jdbcConnection userId="root" password="«word»"/>`,
  );
});

Deno.test("scripts and container files are masked", () => {
  assertMasks("Dockerfile", "ENV DB_PASSWORD «word»\nENV A=1 API_TOKEN=«word» B=2");
  assertMasks(
    "run.sh",
    `export DB_PASSWORD="«two words»"; run -Dapp.secret=«word» --verbose`,
    "mysql -uroot -p«word» -P3306 shop",
    `TOKEN=$(fetch "a")\nPASSWORD=$1\ndocker run -v $PWD:/src`,
    `curl -H "Authorization: «Bearer abc»" x`,
  );
});

Deno.test("credentials in a URL are hidden in any file", () => {
  assertMasks(
    "Client.java",
    `"redis://:«word»@cache:6379" "https://me:«p@ss»@git.example/x"`,
    `"jdbc:mysql://db/shop?user=a&password=«word»&ssl=true"`,
    `"jdbc:sqlserver://db;user=a;password=«word»;" "jdbc:oracle:thin:scott/«word»@db" "root:«word»@tcp(db)"`,
    `"/login?token=" + token + "&password=%s" + "http://host:8080/a@b" + "/a?key=name&token=\${token}"`,
  );
});

Deno.test("a private key is hidden in any file, and its markers stay", () => {
  const [begin, end] = ["-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----"];
  assertMasks("notes.txt", `${begin}\n«${KEY_LINE}»\n«AbC=»\n${end}`, `${begin}\n«${KEY_LINE}»\nand so on`);
  assertMasks("Pay.java", `"${begin}\\n" +\n"«${KEY_LINE}»\\n" +\n"${end}"`);
  assertMasks("Pay.java", `key.replace("${begin}", "").replaceAll(lineSeparator(), "").replace("${end}", "")`);
  assertMasks("application.yml", `    «${KEY_LINE}»`);
});

Deno.test("code stays readable, but for a credential written into it", () => {
  assertMasks(
    "User.java",
    `password = request.getPassword(); String PASSWORD = "password"; String TOKEN_KEY = "oauth2_token:%s";`,
    `if (password == "«abc123»") {}`,
    `String APP_SECRET = "«b3d62c70f8a44954»"; String password = "«admin123»"; api("«sk-a1b2c3d4e5f6g7»");`,
  );
  assertMasks("Login.vue", `<el-input :password="form.password" /> password: '请输入密码', token: getToken()`);
  assertMasks(
    "UserMapper.xml",
    `<result column="password" property="password"/> password = #{password,jdbcType=VARCHAR}, a.token = b.token`,
  );
});

Deno.test("a document hides the configuration that it shows, and keeps its prose and code", () => {
  assertMasks(
    "docs/deploy.md",
    "```yaml\nspring:\n  password: «root» # 密码\n  token-expire: 30\n```",
    "账号：admin，密码：«Shop2024»，登录后修改。\n- **password**: `«word»`",
    "docker run -e MYSQL_ROOT_PASSWORD=«word» \\\n  mysql",
    "CREATE USER a IDENTIFIED BY '«word»';",
    "密码：至少8位。token: JWT 格式。密码：BCrypt 加密\npassword: string\nPassword: must be changed monthly",
    "this.password = password;\npassword = request.getPassword()\npassword: form.password,",
    "Pass `<user>:<password>` to it.\n</details>",
  );
});

for (const file of ["secrets.txt", "everyday.txt", "innocent.txt"]) {
  // "== PATH" begins a sample file. A secret is marked «so», or ‹so› where its mask has to be quoted.
  const samples = Deno.readTextFileSync(new URL(file, import.meta.url)).split(/^== /m).slice(1);
  Deno.test(`each line of ${file} comes back with just its marked secrets hidden`, () => {
    const wrong = samples.flatMap((sample) => {
      const [path, marked] = [sample.slice(0, sample.indexOf("\n")), sample.slice(sample.indexOf("\n") + 1)];
      const quote = path.endsWith(".sql") ? "'" : '"';
      const expected = marked.replace(/«[^»]*»/g, "******").replace(/‹[^›]*›/g, `${quote}******${quote}`).split("\n");
      const lines = maskSecrets(marked.replace(/[«»‹›]/g, ""), path).split("\n");
      assert.equal(lines.length, expected.length);
      return lines.flatMap((line, at) => line === expected[at] ? [] : `${path}: ${line}`);
    });
    assert.equal(wrong.join("\n"), "");
  });
}

Deno.test("tags and escapes between a name and its value hide nothing", () => {
  assertMasks(
    "export.md",
    `<font style="color:red">密码：</font><font color="blue">«Shop2024»</font> and api\\_key=«Shop2025»`,
    `| 账号 | <font color="red">密码</font> |\n| --- | --- |\n| amy | <b>«sesame»</b> |`,
  );
  assertMasks(
    "page.html",
    "<p><span>密</span><span>码：</span><span>«Shop</span><span>2024»</span></p><p>&#23494;&#x7801;：«Shop2024»</p>",
    "<table><tr><td><p>账号</p></td><td><p>密码</p></td></tr><tr><td>amy</td><td><p>«sesame»</p></td></tr></table>",
    "<label><span>密码：</span></label><input type=password><span>{{ user.password }}</span>",
  );
  assertMasks("db.properties", String.raw`# \u5bc6\u7801\u662f «Shop2024»`);
  assertMasks("a.json", String.raw`{"\u5bc6\u7801": "«Shop2024»"}`);
});

Deno.test("a file that is named for a secret holds one", () => {
  assertMasks("secrets/db_password.txt", "«sesame»\n", "«Shop2024»");
  assertMasks("rsyncd.secrets", "backup:«Shop2024»\namy:«Shop2025»\n");
  assertMasks("服务器密码.txt", "10.0.0.8\nroot\n«Shop2024»\n");
  assertMasks("mail/reset_password.txt", "Hello {{ name }},\nfollow this link within 24 hours.\n");
  assertMasks("VERSION.txt", "build2024\n");
});

Deno.test("a table that an empty row has cut in two keeps its secret column", () => {
  const head = "| 主机 | 用户 | 密码 |\n| --- | --- | --- |\n| a | root | «sesame» |\n\n";
  assertMasks("a.xlsx", `${head}| b | root | «Shop2024» | 新 |\n| --- | --- | --- | --- |\n| c | root | «letmein» | |`);
  assertMasks("a.xlsx", `${head}| 主机 | 端口 | 库 |\n| --- | --- | --- |\n| c | 3306 | shop2024 |`);
});

Deno.test("a node whose label holds a secret gets an id that does not", () => {
  const node = (id, label) => ({ id, label, signature: "", docstring: "" });
  const masked = maskNode(node("settings_token_tr0ub4dor", "token = Tr0ub4dor"), "repos/a/Settings.java");
  assert.equal(masked.label, "token = ******");
  assert.doesNotMatch(masked.id, /tr0ub4dor/i);
  assert.equal(maskNode(node("settings_token_other1", "token = Other123"), "repos/a/Settings.java").id, masked.id);
  assert.deepEqual(
    maskNode(node("user_setpassword", ".setPassword()"), ""),
    node("user_setpassword", ".setPassword()"),
  );
});

Deno.test("login files and the backups of hidden files are hidden", () => {
  const isHidden = hiddenPaths([]);
  const hidden = ["_netrc", ".aws/credentials", "id_rsa.bak", "tls/server.key.20240101", "llm_config.json~"];
  hidden.push(".bash_history", ".config/gcloud/access_tokens", ".docker/config.json", "prod.kubeconfig", ".pgpass.txt");
  assert.deepEqual(hidden.filter((name) => !isHidden(`source/repos/a/${name}`)), []);
  assert.deepEqual(
    ["id_rsa.pub", "Order.java.bak", "key.old", "order_history", "pkg/kubeconfig/load.go", ".docker/Dockerfile"].filter(
      isHidden,
    ),
    [],
  );
});

Deno.test("masking never moves a line, and ends on repetitive text", async () => {
  const parts = [
    "password",
    "token",
    ": ",
    "=",
    "\n",
    "  ",
    '"',
    "'",
    "|",
    "\\",
    "x1",
    "- ",
    "<",
    ">",
    "://",
    "@",
    "${",
  ];
  const text = fc.array(fc.constantFrom(...parts), { maxLength: 40 }).map((picked) => picked.join(""));
  const paths = ["a.yml", "a.sh", "a.xml", "a.md", "a.java"];
  await fc.assert(
    fc.property(text, fc.constantFrom(...paths), (text, path) => {
      assert.equal(maskSecrets(text, path).split("\n").length, text.split("\n").length);
    }),
    { seed: 1, numRuns: 2_000 },
  );
  for (
    const unit of ["key", "key=", "<password> ", "://a:", " ", "token: ${", "mysql ", "<b>", "密码", "root/", "a,pwd,"]
  ) {
    for (const path of paths) assert.ok(!maskSecrets(unit.repeat(20_000), path).includes("\n"));
  }
});
