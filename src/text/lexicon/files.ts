/** The lexicon's files. They are model-written, by topic. docs/relevance.md has their format. */

import accountsSecurity from "./accounts_security.txt" with { type: "text" };
import aiSearch from "./ai_search.txt" with { type: "text" };
import banking from "./banking.txt" with { type: "text" };
import community from "./community.txt" with { type: "text" };
import content from "./content.txt" with { type: "text" };
import crmSales from "./crm_sales.txt" with { type: "text" };
import customerService from "./customer_service.txt" with { type: "text" };
import dataStorage from "./data_storage.txt" with { type: "text" };
import devtools from "./devtools.txt" with { type: "text" };
import education from "./education.txt" with { type: "text" };
import filesMedia from "./files_media.txt" with { type: "text" };
import finance from "./finance.txt" with { type: "text" };
import governmentLegal from "./government_legal.txt" with { type: "text" };
import health from "./health.txt" with { type: "text" };
import hrPayroll from "./hr_payroll.txt" with { type: "text" };
import iotEnergy from "./iot_energy.txt" with { type: "text" };
import logistics from "./logistics.txt" with { type: "text" };
import manufacturing from "./manufacturing.txt" with { type: "text" };
import marketing from "./marketing.txt" with { type: "text" };
import messaging from "./messaging.txt" with { type: "text" };
import minorWords from "./minor_words.txt" with { type: "text" };
import networkApi from "./network_api.txt" with { type: "text" };
import nouns from "./nouns.txt" with { type: "text" };
import officeWorkflow from "./office_workflow.txt" with { type: "text" };
import operations from "./operations.txt" with { type: "text" };
import payment from "./payment.txt" with { type: "text" };
import permissionsOrg from "./permissions_org.txt" with { type: "text" };
import placesPeople from "./places_people.txt" with { type: "text" };
import products from "./products.txt" with { type: "text" };
import projects from "./projects.txt" with { type: "text" };
import propertyAssets from "./property_assets.txt" with { type: "text" };
import purchasingWarehouse from "./purchasing_warehouse.txt" with { type: "text" };
import questionWords from "./question_words.txt" with { type: "text" };
import reports from "./reports.txt" with { type: "text" };
import states from "./states.txt" with { type: "text" };
import timeNumbers from "./time_numbers.txt" with { type: "text" };
import tradeOrders from "./trade_orders.txt" with { type: "text" };
import travelCatering from "./travel_catering.txt" with { type: "text" };
import ui from "./ui.txt" with { type: "text" };
import verbs from "./verbs.txt" with { type: "text" };

export const QUESTION_WORDS: string = questionWords;

export const MINOR_WORDS: string = minorWords;

/** Words that a question about any feature may use. */
export const GENERAL: readonly string[] = [nouns, placesPeople, states, timeNumbers, ui, verbs];

/** Words that name a subject. */
export const TOPICS: readonly string[] = [
  accountsSecurity,
  aiSearch,
  banking,
  community,
  content,
  crmSales,
  customerService,
  dataStorage,
  devtools,
  education,
  filesMedia,
  finance,
  governmentLegal,
  health,
  hrPayroll,
  iotEnergy,
  logistics,
  manufacturing,
  marketing,
  messaging,
  networkApi,
  officeWorkflow,
  operations,
  payment,
  permissionsOrg,
  products,
  projects,
  propertyAssets,
  purchasingWarehouse,
  reports,
  tradeOrders,
  travelCatering,
];
