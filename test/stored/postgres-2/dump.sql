--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: steward; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA steward;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: machines; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.machines (
    "forgeKey" text NOT NULL,
    machine text NOT NULL,
    host text NOT NULL,
    directory text NOT NULL,
    name text NOT NULL,
    login text NOT NULL,
    paused boolean NOT NULL,
    problem text,
    "joinedAt" timestamp with time zone DEFAULT now() NOT NULL,
    "presentSince" timestamp with time zone DEFAULT now() NOT NULL,
    "seenAt" timestamp with time zone DEFAULT now() NOT NULL,
    "cannotScan" boolean DEFAULT false NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.migrations (
    migration_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text NOT NULL
);


--
-- Name: steps; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.steps (
    sequence bigint NOT NULL,
    id character varying(255) NOT NULL,
    queue_name character varying(255) NOT NULL,
    element text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    last_failure text,
    acquired_at timestamp without time zone,
    acquired_by uuid,
    created_at timestamp without time zone NOT NULL,
    updated_at timestamp without time zone NOT NULL,
    state character varying(10) NOT NULL,
    visible_at timestamp without time zone NOT NULL
);


--
-- Name: steps_migrations; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.steps_migrations (
    migration_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text NOT NULL
);


--
-- Name: steps_sequence_seq; Type: SEQUENCE; Schema: steward; Owner: -
--

CREATE SEQUENCE steward.steps_sequence_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: steps_sequence_seq; Type: SEQUENCE OWNED BY; Schema: steward; Owner: -
--

ALTER SEQUENCE steward.steps_sequence_seq OWNED BY steward.steps.sequence;


--
-- Name: tasks; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.tasks (
    id text NOT NULL,
    "forgeKey" text NOT NULL,
    uuid text NOT NULL,
    revision integer NOT NULL,
    machine text,
    tenure integer NOT NULL,
    host text NOT NULL,
    directory text NOT NULL,
    repository text NOT NULL,
    issue integer NOT NULL,
    key text NOT NULL,
    branch text NOT NULL,
    worktree text NOT NULL,
    "createdAt" double precision NOT NULL,
    "updatedAt" double precision NOT NULL,
    phase text NOT NULL,
    epoch integer NOT NULL,
    next text,
    block text,
    problem text,
    attempts integer NOT NULL,
    "wakeAt" double precision,
    "triageVersion" text,
    "lastCommentID" double precision NOT NULL,
    posts integer NOT NULL,
    "resultCommentID" double precision NOT NULL,
    rounds integer NOT NULL,
    replies integer NOT NULL,
    base text,
    "remoteUrl" text,
    parent text,
    pushed text,
    "isSetUp" integer NOT NULL,
    "toldOfBudget" integer NOT NULL,
    title text,
    pull text,
    outbox text NOT NULL,
    question text,
    sessions text NOT NULL,
    round text NOT NULL,
    feedback text NOT NULL,
    summaries text NOT NULL,
    statement text,
    request text NOT NULL,
    dialogue text NOT NULL,
    "pullNumber" integer GENERATED ALWAYS AS ((((pull)::json ->> 'number'::text))::integer) STORED,
    "pullState" text GENERATED ALWAYS AS (((pull)::json ->> 'state'::text)) STORED
);


--
-- Name: steps sequence; Type: DEFAULT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps ALTER COLUMN sequence SET DEFAULT nextval('steward.steps_sequence_seq'::regclass);


--
-- Data for Name: machines; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.machines ("forgeKey", machine, host, directory, name, login, paused, problem, "joinedAt", "presentSince", "seenAt", "cannotScan") VALUES ('127.0.0.1/1006', '9beec5d84358a3a1', 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'vm', 'steward-bot', false, NULL, '2026-12-27 11:30:32.911758+00', '2026-12-27 11:30:32.911758+00', '2026-12-27 11:32:21.457322+00', false);


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (1, '2026-12-27 11:30:32.52656+00', 'fleet');
INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (2, '2026-12-27 11:30:32.52656+00', 'scanners');


--
-- Data for Name: steps; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (40, '127.0.0.1/1006#7:5', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#7","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 11:31:33.603019', '2026-12-27 11:31:39.37035', 'completed', '2026-12-27 11:31:33.603019');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (1, '127.0.0.1/1006#1:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#1","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:30:38.093246', '2026-12-27 11:30:38.206137', 'completed', '2026-12-27 11:30:38.093246');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (42, '127.0.0.1/1006#7:10', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#7","revision":10}', 1, NULL, NULL, NULL, '2026-12-27 11:31:40.358405', '2026-12-27 11:31:40.757173', 'completed', '2026-12-27 11:31:40.358405');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (2, '127.0.0.1/1006#1:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#1","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:30:38.238459', '2026-12-27 11:30:38.56073', 'completed', '2026-12-27 11:30:38.238459');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (3, '127.0.0.1/1006#1:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#1","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:30:38.589955', '2026-12-27 11:30:39.125902', 'completed', '2026-12-27 11:30:38.589955');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (43, '127.0.0.1/1006#8:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#8","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:31:43.607343', '2026-12-27 11:31:43.668106', 'completed', '2026-12-27 11:31:43.607343');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (4, '127.0.0.1/1006#1:3', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#1","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 11:30:39.133644', '2026-12-27 11:30:39.776671', 'completed', '2026-12-27 11:30:39.133644');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (44, '127.0.0.1/1006#8:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#8","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:31:43.696212', '2026-12-27 11:31:43.78636', 'completed', '2026-12-27 11:31:43.696212');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (6, '127.0.0.1/1006#1:5', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#1","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 11:30:39.829089', '2026-12-27 11:30:47.218616', 'completed', '2026-12-27 11:30:39.829089');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (46, '127.0.0.1/1006#8:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#8","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:31:43.832002', '2026-12-27 11:31:44.092997', 'completed', '2026-12-27 11:31:43.832002');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (15, '127.0.0.1/1006#3:3', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 11:30:55.136659', '2026-12-27 11:30:56.38887', 'completed', '2026-12-27 11:30:55.136659');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (8, '127.0.0.1/1006#1:10', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#1","revision":10}', 1, NULL, NULL, NULL, '2026-12-27 11:30:50.518289', '2026-12-27 11:30:53.148517', 'completed', '2026-12-27 11:30:50.518289');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (10, '127.0.0.1/1006#1:15', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#1","revision":15}', 1, NULL, NULL, NULL, '2026-12-27 11:30:53.179342', '2026-12-27 11:30:53.60122', 'completed', '2026-12-27 11:30:53.179342');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (12, '127.0.0.1/1006#3:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#3","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:30:54.254075', '2026-12-27 11:30:54.305096', 'completed', '2026-12-27 11:30:54.254075');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (13, '127.0.0.1/1006#3:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:30:54.313791', '2026-12-27 11:30:54.61135', 'completed', '2026-12-27 11:30:54.313791');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (14, '127.0.0.1/1006#3:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:30:54.624865', '2026-12-27 11:30:55.108774', 'completed', '2026-12-27 11:30:54.624865');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (16, '127.0.0.1/1006#3:5', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 11:30:56.419808', '2026-12-27 11:31:03.65009', 'completed', '2026-12-27 11:30:56.419808');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (18, '127.0.0.1/1006#3:10', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":10}', 1, NULL, NULL, NULL, '2026-12-27 11:31:06.899907', '2026-12-27 11:31:08.659725', 'completed', '2026-12-27 11:31:06.899907');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (20, '127.0.0.1/1006#3:15', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":15}', 1, NULL, NULL, NULL, '2026-12-27 11:31:08.659086', '2026-12-27 11:31:08.95559', 'completed', '2026-12-27 11:31:08.659086');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (21, '127.0.0.1/1006#3:17', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":17}', 1, NULL, NULL, NULL, '2026-12-27 11:31:09.956738', '2026-12-27 11:31:10.095351', 'completed', '2026-12-27 11:31:09.956738');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (22, '127.0.0.1/1006#3:19', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#3","revision":19}', 1, NULL, NULL, NULL, '2026-12-27 11:31:10.294775', '2026-12-27 11:31:10.880553', 'completed', '2026-12-27 11:31:10.294775');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (23, '127.0.0.1/1006#5:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#5","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:31:11.31779', '2026-12-27 11:31:11.37409', 'completed', '2026-12-27 11:31:11.31779');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (24, '127.0.0.1/1006#5:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#5","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:31:11.395419', '2026-12-27 11:31:11.525774', 'completed', '2026-12-27 11:31:11.395419');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (25, '127.0.0.1/1006#5:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#5","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:31:11.535236', '2026-12-27 11:31:11.766011', 'completed', '2026-12-27 11:31:11.535236');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (26, '127.0.0.1/1006#6:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#6","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:31:16.365281', '2026-12-27 11:31:16.411769', 'completed', '2026-12-27 11:31:16.365281');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (27, '127.0.0.1/1006#6:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#6","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:31:16.435253', '2026-12-27 11:31:16.583787', 'completed', '2026-12-27 11:31:16.435253');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (28, '127.0.0.1/1006#6:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#6","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:31:16.58502', '2026-12-27 11:31:16.882458', 'completed', '2026-12-27 11:31:16.58502');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (30, '127.0.0.1/1006#6:3', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#6","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 11:31:16.891897', '2026-12-27 11:31:17.55153', 'completed', '2026-12-27 11:31:16.891897');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (31, '127.0.0.1/1006#6:5', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#6","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 11:31:17.592325', '2026-12-27 11:31:24.329237', 'completed', '2026-12-27 11:31:17.592325');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (33, '127.0.0.1/1006#6:10', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#6","revision":10}', 1, NULL, NULL, NULL, '2026-12-27 11:31:27.463579', '2026-12-27 11:31:27.934839', 'completed', '2026-12-27 11:31:27.463579');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (35, '127.0.0.1/1006#6:11', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#6","revision":11}', 1, NULL, NULL, NULL, '2026-12-27 11:31:27.948633', '2026-12-27 11:31:28.277722', 'completed', '2026-12-27 11:31:27.948633');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (36, '127.0.0.1/1006#7:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#7","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:31:32.480604', '2026-12-27 11:31:32.517843', 'completed', '2026-12-27 11:31:32.480604');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (37, '127.0.0.1/1006#7:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#7","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:31:32.520717', '2026-12-27 11:31:32.647341', 'completed', '2026-12-27 11:31:32.520717');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (38, '127.0.0.1/1006#7:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#7","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:31:32.653315', '2026-12-27 11:31:33.03962', 'completed', '2026-12-27 11:31:32.653315');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (39, '127.0.0.1/1006#7:3', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#7","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 11:31:33.044696', '2026-12-27 11:31:33.569209', 'completed', '2026-12-27 11:31:33.044696');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (47, '127.0.0.1/1006#8:3', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#8","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 11:31:44.132331', '2026-12-27 11:31:44.733561', 'completed', '2026-12-27 11:31:44.132331');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (48, '127.0.0.1/1006#8:5', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#8","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 11:31:44.785419', '2026-12-27 11:31:50.479371', 'completed', '2026-12-27 11:31:44.785419');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (50, '127.0.0.1/1006#9:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#9","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:31:53.75639', '2026-12-27 11:31:53.804227', 'completed', '2026-12-27 11:31:53.75639');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (62, '127.0.0.1/1006#10:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#10","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:32:05.211495', '2026-12-27 11:32:05.384937', 'completed', '2026-12-27 11:32:05.211495');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (63, '127.0.0.1/1006#10:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#10","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:32:05.45777', '2026-12-27 11:32:05.717045', 'completed', '2026-12-27 11:32:05.45777');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (64, '127.0.0.1/1006#10:3', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#10","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 11:32:05.764719', '2026-12-27 11:32:06.278699', 'completed', '2026-12-27 11:32:05.764719');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (65, '127.0.0.1/1006#10:5', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#10","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 11:32:06.439922', '2026-12-27 11:32:16.301264', 'completed', '2026-12-27 11:32:06.439922');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (49, '127.0.0.1/1006#8:8', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#8","revision":8}', 1, NULL, NULL, NULL, '2026-12-27 11:31:50.499225', '2026-12-27 11:31:50.543399', 'completed', '2026-12-27 11:31:50.499225');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (51, '127.0.0.1/1006#9:1', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#9","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 11:31:53.867872', '2026-12-27 11:31:54.076791', 'completed', '2026-12-27 11:31:53.867872');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (60, '127.0.0.1/1006#9:13', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#9","revision":13}', 1, NULL, NULL, NULL, '2026-12-27 11:32:03.35669', '2026-12-27 11:32:03.464939', 'completed', '2026-12-27 11:32:03.35669');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (66, '127.0.0.1/1006#10:8', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#10","revision":8}', 1, NULL, NULL, NULL, '2026-12-27 11:32:16.532791', '2026-12-27 11:32:16.705952', 'completed', '2026-12-27 11:32:16.532791');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (53, '127.0.0.1/1006#9:2', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#9","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 11:31:54.204432', '2026-12-27 11:31:54.459764', 'completed', '2026-12-27 11:31:54.204432');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (54, '127.0.0.1/1006#9:3', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#9","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 11:31:54.494148', '2026-12-27 11:31:55.082072', 'completed', '2026-12-27 11:31:54.494148');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (56, '127.0.0.1/1006#9:5', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#9","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 11:31:55.223358', '2026-12-27 11:32:01.412331', 'completed', '2026-12-27 11:31:55.223358');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (57, '127.0.0.1/1006#9:10', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#9","revision":10}', 1, NULL, NULL, NULL, '2026-12-27 11:32:02.224831', '2026-12-27 11:32:02.456602', 'completed', '2026-12-27 11:32:02.224831');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (58, '127.0.0.1/1006#9:12', '839cac7fe1a57a7a339200f9182d9e192cc6ec9f4d5ea9070cae602d3161cd22', '{"taskID":"127.0.0.1/1006#9","revision":12}', 1, NULL, NULL, NULL, '2026-12-27 11:32:03.130791', '2026-12-27 11:32:03.293178', 'completed', '2026-12-27 11:32:03.130791');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (61, '127.0.0.1/1006#10:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#10","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 11:32:05.097528', '2026-12-27 11:32:05.139779', 'completed', '2026-12-27 11:32:05.097528');


--
-- Data for Name: steps_migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (1, '2026-12-27 11:30:32.706847+00', 'create_table');
INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (2, '2026-12-27 11:30:32.706847+00', 'upgrade_schema');


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#7', '127.0.0.1/1006', '538fe746-fdd1-4471-a123-4ba396ac05c1', 13, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 7, 'example/project-1#7', 'automation/issue-7-4cfcfb19b074', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-7-4cfcfb19b074', 1798371089096, 1798371139655, 'queued', 6, 'resuming', NULL, NULL, 0, NULL, '7cd23e8234f1', 1033, 2, 0, 1, 1, 'main', '/tmp/steward-github-Dnbfl6/1006.git', '868507f888797af4ab2d43c6d59c2da6d39d7533', NULL, 0, 0, NULL, NULL, '[]', NULL, '["ses_538fe746fdd14471a1234ba396ac05c1r1"]', '{"number":1,"kind":"issue","input":"","output":"","thread":7,"run":1,"merging":null,"conflicts":[],"reply":"maintainer wrote:\nBlue","grants":[],"commit":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Which colour?","prose":""},{"from":"maintainer","text":"Blue","prose":"Blue"}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#1', '127.0.0.1/1006', 'b058da62-0515-4229-8a6c-e46dc2779eab', 18, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 1, 'example/project-1#1', 'automation/issue-1-9bf682f8a50b', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-1-9bf682f8a50b', 1798371033138, 1798371054280, 'idle', 6, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1010, 2, 1010, 1, 0, 'main', '/tmp/steward-github-Dnbfl6/1006.git', 'c1da8c2236cef5834773b118d350cd9d18a1e8ff', 'c1da8c2236cef5834773b118d350cd9d18a1e8ff', 0, 0, '"Do the thing"', '{"number":2,"url":"http://127.0.0.1:40865/example/project-1/pull/2","state":"open","head":"c1da8c2236cef5834773b118d350cd9d18a1e8ff","headSince":1798371053011,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"repairs":0,"repairedHead":null,"conflictedHead":null,"unmergeableHead":null,"holdup":"It needs an approval of its current head, from an author with write access."}', '[]', NULL, '["ses_b058da62051542298a6ce46dc2779eabr1"]', '{"number":1,"kind":"issue","input":"","output":"","thread":1,"run":1,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":"c1da8c2236cef5834773b118d350cd9d18a1e8ff"}', '[]', '[{"commit":"c1da8c2236cef5834773b118d350cd9d18a1e8ff","text":"Wrote open.txt."}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#9', '127.0.0.1/1006', 'a2e28000-50ec-4b3c-a57e-6adf3a55ca27', 15, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 9, 'example/project-1#9', 'automation/issue-9-d840500e4a77', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-9-d840500e4a77', 1798371112540, 1798371123816, 'blocked', 7, 'preparing', 'stopped', '"I have stopped. The work so far is kept, and nothing more is published."', 0, NULL, '7cd23e8234f1', 1029, 3, 0, 1, 0, 'main', '/tmp/steward-github-Dnbfl6/1006.git', '868507f888797af4ab2d43c6d59c2da6d39d7533', NULL, 0, 0, NULL, NULL, '[]', NULL, '["ses_a2e2800050ec4b3ca57e6adf3a55ca27r1"]', '{"number":1,"kind":"issue","input":"","output":"","thread":9,"run":2,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Shall I stop?","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#3', '127.0.0.1/1006', '55a2e23c-dd04-4bae-aaff-9cecb7dee1da', 20, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 3, 'example/project-1#3', 'automation/issue-3-fb0e366c5438', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-3-fb0e366c5438', 1798371054085, 1798371070856, 'closed', 10, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1014, 2, 1014, 1, 0, 'main', '/tmp/steward-github-Dnbfl6/1006.git', 'cd2d42a2be2bd23167f27a7e7c21660f20fbdf5b', 'cd2d42a2be2bd23167f27a7e7c21660f20fbdf5b', 0, 0, '"Do the thing"', '{"number":4,"url":"http://127.0.0.1:40865/example/project-1/pull/4","state":"merged","head":"cd2d42a2be2bd23167f27a7e7c21660f20fbdf5b","headSince":1798371068549,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"repairs":0,"repairedHead":null,"conflictedHead":null,"unmergeableHead":null,"holdup":null}', '[]', NULL, '["ses_55a2e23cdd044baeaaff9cecb7dee1dar1"]', '{"number":1,"kind":"issue","input":"","output":"","thread":3,"run":1,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":"cd2d42a2be2bd23167f27a7e7c21660f20fbdf5b"}', '[]', '[{"commit":"cd2d42a2be2bd23167f27a7e7c21660f20fbdf5b","text":"Wrote closed.txt."}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#5', '127.0.0.1/1006', '208b926b-3bc0-47f1-92a8-b6a0a8349e11', 4, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 5, 'example/project-1#5', 'automation/issue-5-a75b8a96eb62', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-5-a75b8a96eb62', 1798371071276, 1798371072267, 'asking', 1, NULL, NULL, NULL, 0, NULL, NULL, 1016, 1, 0, 1, 0, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '[]', '{"topic":"triage","text":"Which 目标 🎯?","postID":"208b926b-1","commentID":1016,"permission":null}', '[]', '{"number":1,"kind":"issue","input":"","output":"","thread":5,"run":1,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot something unclear","prose":"Something to do\n@opencodebot something unclear","byStranger":false}', '[{"from":null,"text":"Which 目标 🎯?","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#6', '127.0.0.1/1006', '8631ee6c-d23b-4c97-bf1a-28d0ac2b75ee', 13, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 6, 'example/project-1#6', 'automation/issue-6-1003f1a9ae20', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-6-1003f1a9ae20', 1798371072363, 1798371088992, 'asking', 6, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1019, 2, 0, 1, 0, 'main', '/tmp/steward-github-Dnbfl6/1006.git', '868507f888797af4ab2d43c6d59c2da6d39d7533', NULL, 0, 0, NULL, NULL, '[]', '{"topic":"permission","text":"I need permission for `publish` on:\n\n```\nAGENTS.md\n```","postID":"8631ee6c-2","commentID":1019,"permission":{"id":"p2","action":"publish","resources":["AGENTS.md"]}}', '["ses_8631ee6cd23b4c97bf1a28d0ac2b75eer1"]', '{"number":1,"kind":"issue","input":"","output":"","thread":6,"run":1,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot this needs a permission","prose":"Something to do\n@opencodebot this needs a permission","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#8', '127.0.0.1/1006', 'dd8393bb-e34b-4561-a1ca-add9b184e31a', 11, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 8, 'example/project-1#8', 'automation/issue-8-4c5a7e28d83a', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-8-4c5a7e28d83a', 1798371101359, 1798371112349, 'sleeping', 5, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1024, 1, 0, 1, 0, 'main', '/tmp/steward-github-Dnbfl6/1006.git', '868507f888797af4ab2d43c6d59c2da6d39d7533', NULL, 0, 0, NULL, NULL, '[]', NULL, '["ses_dd8393bbe34b4561a1caadd9b184e31ar1"]', '{"number":1,"kind":"issue","input":"","output":"","thread":8,"run":1,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#10', '127.0.0.1/1006', '56588f9e-f3e7-4ab1-8af2-2ff4b5ae119a', 10, '9beec5d84358a3a1', 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 10, 'example/project-1#10', 'automation/issue-10-c27ff8558ef4', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-10-c27ff8558ef4', 1798371123930, 1798371137716, 'working', 4, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1032, 1, 0, 1, 0, 'main', '/tmp/steward-github-Dnbfl6/1006.git', '868507f888797af4ab2d43c6d59c2da6d39d7533', NULL, 0, 0, NULL, NULL, '[]', NULL, '["ses_56588f9ef3e74ab18af22ff4b5ae119ar1"]', '{"number":1,"kind":"issue","input":"","output":"","thread":10,"run":1,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":null}', '[{"text":"maintainer wrote:\nFeedback for the next round, with ''quotes'' and a \\","thread":10}]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":"maintainer","text":"Feedback for the next round, with ''quotes'' and a \\","prose":"Feedback for the next round, with ''quotes'' and a \\"}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, tenure, host, directory, repository, issue, key, branch, worktree, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, "remoteUrl", parent, pushed, "isSetUp", "toldOfBudget", title, pull, outbox, question, sessions, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#11', '127.0.0.1/1006', '1f492cb9-634a-4156-9d2e-233634461d93', 0, NULL, 0, 'opencode2', '/tmp/steward-Rwf7yu/project-VZptWy', 'example/project-1', 11, 'example/project-1#11', 'automation/issue-11-f732bd7d4b3d', '/tmp/steward-Rwf7yu/data/opencode-steward/worktrees/project-VZptWy-74f6fccb48a0/issue-11-f732bd7d4b3d', 1798371142614, 1798371142614, 'triage', 0, NULL, NULL, NULL, 0, NULL, NULL, 0, 0, 0, 1, 0, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '[]', NULL, '[]', '{"number":1,"kind":"issue","input":"","output":"","thread":11,"run":1,"merging":null,"conflicts":[],"reply":null,"grants":[],"commit":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[]');


--
-- Name: steps_sequence_seq; Type: SEQUENCE SET; Schema: steward; Owner: -
--

SELECT pg_catalog.setval('steward.steps_sequence_seq', 66, true);


--
-- Name: machines machines_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY ("forgeKey", machine, host, directory);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (migration_id);


--
-- Name: steps_migrations steps_migrations_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps_migrations
    ADD CONSTRAINT steps_migrations_pkey PRIMARY KEY (migration_id);


--
-- Name: steps steps_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (sequence);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


--
-- Name: idx_steps_id; Type: INDEX; Schema: steward; Owner: -
--

CREATE UNIQUE INDEX idx_steps_id ON steward.steps USING btree (id, queue_name);


--
-- Name: idx_steps_take; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX idx_steps_take ON steward.steps USING btree (queue_name, visible_at) WHERE ((state)::text = 'pending'::text);


--
-- Name: idx_steps_update; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX idx_steps_update ON steward.steps USING btree (sequence, acquired_by);


--
-- Name: tasksByIssue; Type: INDEX; Schema: steward; Owner: -
--

CREATE UNIQUE INDEX "tasksByIssue" ON steward.tasks USING btree ("forgeKey", issue);


--
-- Name: tasksByPull; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX "tasksByPull" ON steward.tasks USING btree ("forgeKey", "pullNumber");


--
-- Name: tasksBySeat; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX "tasksBySeat" ON steward.tasks USING btree (machine, host, directory, phase);


--
-- PostgreSQL database dump complete
--


