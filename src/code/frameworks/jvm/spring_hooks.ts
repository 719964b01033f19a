/** The methods that the container calls by itself: at start-up and shutdown, around requests, and around statements. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Framework } from "../framework.ts";
import { implementationsOf } from "./implementations.ts";

const ANNOTATION =
  /^(ExceptionHandler|InitBinder|PostConstruct|PreDestroy|(Pre|Post)(Persist|Update|Remove)|PostLoad|On(Open|Message|Close|Error))$/;
const INTERCEPTING = "preHandle postHandle afterCompletion";
const CALLBACKS = {
  ApplicationRunner: "run",
  CommandLineRunner: "run",
  InitializingBean: "afterPropertiesSet",
  SmartInitializingSingleton: "afterSingletonsInstantiated",
  DisposableBean: "destroy",
  SmartLifecycle: "start stop",
  BeanPostProcessor: "postProcessBeforeInitialization postProcessAfterInitialization",
  EnvironmentPostProcessor: "postProcessEnvironment",
  ServletContextListener: "contextInitialized contextDestroyed",
  Filter: "doFilter",
  GenericFilterBean: "doFilter",
  OncePerRequestFilter: "doFilterInternal",
  BasicAuthenticationFilter: "doFilterInternal",
  WebFilter: "filter",
  GlobalFilter: "filter",
  AbstractGatewayFilterFactory: "apply",
  ZuulFilter: "run",
  ContainerRequestFilter: "filter",
  HandlerInterceptor: INTERCEPTING,
  AsyncHandlerInterceptor: INTERCEPTING,
  HandlerInterceptorAdapter: INTERCEPTING,
  HandlerMethodArgumentResolver: "resolveArgument",
  HandlerExceptionResolver: "resolveException",
  ErrorWebExceptionHandler: "handle",
  ExceptionMapper: "toResponse",
  RequestBodyAdvice: "beforeBodyRead afterBodyRead",
  ResponseBodyAdvice: "beforeBodyWrite",
  RequestInterceptor: "apply",
  MethodInterceptor: "invoke",
  Interceptor: "intercept",
  InnerInterceptor: "beforeQuery beforeUpdate beforePrepare",
  MetaObjectHandler: "insertFill updateFill",
  ConstraintValidator: "isValid",
};

export const springHooks: Framework = {
  name: "Spring hooks",
  isGeneric: true,
  languages: JVM_LANGUAGES,
  read(code) {
    for (const annotation of code.annotations(ANNOTATION).filter(({ target }) => !target)) {
      const key = `@${annotation.name}`;
      const types = annotation.argument(0, "value")?.items.map(({ namedType }) => namedType.name).join(", ");
      const detail = annotation.name === "ExceptionHandler" && types ? `${key}(${types})` : undefined;
      code.provide("hook", { key, symbol: annotation.scope, detail });
    }
    for (const { base, method } of implementationsOf(code, CALLBACKS)) {
      code.provide("hook", { key: base.name, symbol: method });
    }
  },
};
