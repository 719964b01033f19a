/** A small lending library in Spring and Vue, whose words and logic lie apart as they do in real systems. */

export const JAVA = "source/repos/lib/src/main/java/org/lib";

export function java(name: string, body: string) {
  const folder = name.split("/").slice(0, -1).join(".");
  const imports = ["loan", "fine", "common", "shelf"].map((other) => `import org.lib.${other}.*;`).join(" ");
  return { [`${JAVA}/${name}.java`]: `package org.lib.${folder}; ${imports}\n${body}\n` };
}

export const LIBRARY = {
  ...java(
    "loan/LoanService",
    `public interface LoanService {
    /** 续借图书，每本最多两次 */
    void renew(long id);
    void reserve(long id);
    void report(long id);
}`,
  ),
  ...java(
    "loan/LoanServiceImpl",
    `public class LoanServiceImpl implements LoanService {
    private LoanMapper mapper;
    public void renew(long id) {
        mapper.extend(id);
    }
    public void reserve(long id) {
        if (mapper.count(id) > 5) throw new Failure(Errors.TOO_MANY, id);
    }
    public void report(long id) {
        mapper.mark(id);
    }
}`,
  ),
  ...java(
    "loan/LoanMapper",
    "public interface LoanMapper { void extend(long a); int count(long a); void mark(long a); }",
  ),
  ...java(
    "loan/LoanController",
    `@RestController @RequestMapping("/loan")
public class LoanController {
    private LoanService loans;
    @PostMapping("/reserve") @Operation(summary = "预约馆藏")
    public void hold(long id) { loans.reserve(id); }
    @PostMapping("/report")
    public void tell(long id) { loans.report(id); }
}`,
  ),
  ...java(
    "loan/NightJob",
    `@Component public class NightJob {
    private LoanService loans;
    @Scheduled(cron = "0 0 2 * * ?")
    public void sweep() { loans.renew(1); }
}`,
  ),
  ...java(
    "common/Errors",
    `public interface Errors {
    Code TOO_MANY = new Code(1_004_007, "读者【{}】名下已有{}册，超出额度");
}`,
  ),
  ...java(
    "fine/Fine",
    `public class Fine {
    /** 滞纳金 */ private int penalty;
    /** 滞纳金比例 */ private int penaltyRate;
    /** 滞纳金封顶 */ private int penaltyCap;
}`,
  ),
  ...java("shelf/Desk", "public class Desk {\n    int waivePenalty(int days) { return Math.max(0, days - 3); }\n}"),
  "source/repos/web/src/api/loan.js":
    `export function send(id) {\n  return request({ url: "/loan/report", method: "post" });\n}\n`,
  "source/repos/web/src/views/loan/index.vue": `<template><button @click="go">挂失登记</button></template>
<script setup>
import { send } from "../../api/loan";
function go() { send(1); }
</script>
`,
};

export const DOMAINS = {
  "domains/_meta/domains.json": {
    domains: { "流通/借阅": { english_keys: ["loan"] }, "典藏": { english_keys: ["shelf"] }, "采编": {} },
  },
  "knowledgeBase/规则/1_续借规则.md":
    "---\ndomain: 借阅\ntitle: 续借规则\n---\n## 次数\n图书可续借两次，由 `LoanService.renewal()` 处理。\n",
};
