/** What kind of answer a question asks for. */

export const ASKS_FOR_FRONT_END = /前端|页面|界面|按钮|弹窗|表单|组件|\b(?:vue|front[ -]?end|ui|button|component)\b/i;

export const ASKS_FOR_AMOUNT = /多[少久长大]|几[天次个分小秒]|上限|下限|阈值|默认值|\bhow (?:many|much|long)\b/i;

export const ASKS_FOR_VALUES = new RegExp(
  "(?:哪些|哪几[种个]|几种|多少种)(?:取?值|状态|类型|种类|级别|方式)|(?:状态|类型|种类|级别|方式)都?(?:有|分为?)(?:哪些|哪?几)|" +
    "(?:有|分为?)(?:哪?几|多少)[种类]|什么意思|啥意思|含义|(?:代表|表示)什么|枚举|取值|" +
    String
      .raw`\b(?:what|which|possible|allowed|valid) (?:\w+ ){0,3}(?:values|statuses|states|types|kinds)\b|\b(?:means?|meanings?|stands? for|enum)\b`,
  "i",
);
