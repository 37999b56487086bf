/* The geometry of pictures: nothing overlaps, and all text fits. */
#include <glib/gstdio.h>

#include "draw/draw-labels.h"
#include "draw/draw-route.h"
#include "support/test-support.h"

static DrawScene *
load_scene(const char *path)
{
  g_autoptr(SeqProject) project = seq_project_new_for_path(path);
  g_autoptr(SeqDocument) document = seq_project_load_document(project, path, NULL);
  g_autoptr(SeqDiagram) diagram = document != NULL ? seq_document_read_diagram(document, NULL) : NULL;

  return diagram != NULL ? draw_scene_new(diagram, NULL) : NULL;
}

static DrawScene *
make_scene(const char *global, const char *phase)
{
  g_autofree char *folder = g_dir_make_tmp("scene-XXXXXX", NULL);
  g_autofree char *path = g_build_filename(folder, "g.grf", NULL);
  DrawScene *scene;
  g_autofree char *text = g_strdup_printf(
      "<Graph name='g'><Global>%s</Global><Phase number='0'>%s</Phase></Graph>", global, phase);

  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  scene = load_scene(path);
  g_assert_nonnull(scene);
  g_unlink(path);
  g_rmdir(folder);
  return scene;
}

static gboolean
contains(DrawBox outer, DrawBox inner)
{
  DrawBox joined = draw_box_join(outer, inner);

  return joined.width <= outer.width + 0.01 && joined.height <= outer.height + 0.01;
}

static gboolean
overlap(DrawBox a, DrawBox b)
{
  return draw_box_meets(draw_box_grow(a, -0.5), b);
}

static void
assert_node_labels(const DrawScene *scene, DrawLabels *labels, guint index)
{
  DrawBox box = scene->boxes[index];
  DrawBox room = { 0, -DRAW_OVERHANG, box.width, box.height + DRAW_OVERHANG };

  if (draw_scene_node(scene, index)->port_levels != NULL)
    room = (DrawBox){ 0, 0, box.height, box.width };
  for (DrawLabelKind kind = 0; kind < DRAW_LABEL_NOTE; kind++) {
    const DrawLabel *label = draw_labels_get(labels, kind, index);

    if (label == NULL)
      continue;
    g_assert_false(pango_layout_is_ellipsized(label->layout));
    g_assert_true(contains(room, label->box));
    for (DrawLabelKind other = 0; other < kind; other++) {
      const DrawLabel *earlier = draw_labels_get(labels, other, index);

      g_assert_false(earlier != NULL && overlap(label->box, earlier->box));
    }
  }
}

static void
assert_note_label(const DrawScene *scene, DrawLabels *labels, guint index)
{
  const DrawLabel *label = draw_labels_get(labels, DRAW_LABEL_NOTE, index);
  DrawBox box = label->box;

  box.x += scene->note_boxes[index].x;
  box.y += scene->note_boxes[index].y;
  g_assert_false(pango_layout_is_ellipsized(label->layout));
  g_assert_true(contains(scene->note_boxes[index], box));
  for (guint i = 0; i < scene->nodes->len && box.width > 0; i++)
    g_assert_false(overlap(box, scene->boxes[i]));
  for (guint i = 0; i < scene->edges->len && box.width > 0; i++) {
    for (guint j = 1; j < scene->routes[i].count; j++)
      g_assert_false(
          overlap(box, draw_box_between(scene->routes[i].points[j - 1], scene->routes[i].points[j])));
  }
}

static void
assert_legible(const DrawScene *scene)
{
  g_autoptr(DrawLabels) labels = draw_labels_new(scene, "Sans");

  for (guint i = 0; i < scene->nodes->len; i++) {
    assert_node_labels(scene, labels, i);
    g_assert_true(contains(scene->bounds, scene->boxes[i]));
    for (guint j = 0; j < i; j++)
      g_assert_false(overlap(scene->boxes[i], scene->boxes[j]));
  }
  for (guint i = 0; i < scene->notes->len; i++)
    assert_note_label(scene, labels, i);
}

static guint
check_folder(const char *folder)
{
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  guint count = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(DrawScene) scene = seq_file_role_for_path(path) == SEQ_FILE_JOB ? load_scene(path) : NULL;

    if (scene != NULL) {
      g_test_message("%s", path);
      assert_legible(scene);
    }
    count += scene != NULL ? 1 : check_folder(path);
  }
  return count;
}

static void
test_corpus(void)
{
  const char *folder = test_shared_path("corpus");

  if (folder != NULL)
    g_assert_cmpuint(check_folder(folder), >, 60);
}

static void
test_long_text(void)
{
  g_autoptr(DrawScene) scene = make_scene(
      "<Note x='-20' y='-50' width='300' height='200' title='Title'><attr name='text'>The nodes lie on this "
      "note, and its text must keep out of their way, however much of it there is to say.</attr></Note>",
      "<Node id='A' guiX='0' guiY='0' type='LOOKUP_TABLE_READER_WRITER_OF_A_PLUGIN' "
      "guiName='For each city, the lowest, highest and mean temperatures are worked out here'/>"
      "<Node id='B' guiX='130' guiY='0' type='X' "
      "guiName='abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz'/>"
      "<Node id='C' guiX='0' guiY='68' type='X' guiName='&lt;b>顧客に番号を付ける &amp; ترقيم'/>");

  assert_legible(scene);
}

static void
test_edge_across_note(void)
{
  g_autoptr(DrawScene) scene =
      make_scene("<Note x='150' y='0' width='300' height='200' title='Title'><attr name='text'>An edge runs "
                 "across the top "
                 "of this note, where its text would be.</attr></Note>",
                 "<Node id='A' guiX='0' guiY='0' type='X'/><Node id='B' guiX='500' guiY='20' type='X'/>"
                 "<Edge id='E' fromNode='A:0' toNode='B:0'/>");

  g_assert_true(overlap(scene->note_boxes[0], scene->routes[0].bounds));
  assert_legible(scene);
}

/* Seeded graphs without coordinates, with loops. */
static void
test_columns(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(5);

  for (int round = 0; round < 20; round++) {
    g_autoptr(GString) phase = g_string_new("<Node id='placed' type='X' guiX='24' guiY='24'/>");
    gboolean has_loops = round % 2;
    g_autoptr(DrawScene) scene = NULL;

    for (int i = 0; i < 12; i++)
      g_string_append_printf(phase, "<Node id='N%d' type='X'/>", 11 - i);
    for (int i = 0; i < 15; i++) {
      int from = g_rand_int_range(random, 0, 11);
      int to = g_rand_int_range(random, has_loops ? 0 : from + 1, 12);

      g_string_append_printf(phase, "<Edge id='E%d' fromNode='N%d:0' toNode='N%d:0'/>", i, from, to);
    }
    scene = make_scene("", phase->str);
    assert_legible(scene);
    for (guint i = 0; i < scene->edges->len && !has_loops; i++)
      g_assert_cmpfloat(scene->boxes[draw_scene_edge(scene, i)->from].x, <,
                        scene->boxes[draw_scene_edge(scene, i)->to].x);
  }
}

static void
test_edges_avoid_nodes(void)
{
  g_autoptr(DrawScene) scene = make_scene(
      "", "<Node id='A' type='X' guiX='0' guiY='0'/><Node id='B' type='X' guiX='200' guiY='0'/>"
          "<Node id='C' type='X' guiX='400' guiY='0'/><Node id='D' type='X' guiX='400' guiY='200'/>"
          "<Edge id='over' fromNode='A:0' toNode='C:0'/><Edge id='down' fromNode='A:1' toNode='D:0'/>"
          "<Edge id='back' fromNode='C:0' toNode='A:0'/>");

  for (guint i = 0; i < scene->edges->len; i++) {
    const DrawRoute *route = &scene->routes[i];

    for (guint j = 1; j < route->count; j++)
      g_assert_false(
          draw_box_meets(draw_box_between(route->points[j - 1], route->points[j]), scene->boxes[1]));
  }
}

static void
test_picking(void)
{
  g_autoptr(DrawScene) scene = make_scene(
      "", "<Node id='A' type='X' guiX='-100' guiY='-50'/><Node id='B' type='X' guiX='300' guiY='-50'/>"
          "<Edge id='E' fromNode='A:0' toNode='B:0'/>");
  DrawPoint middle = draw_route_middle(&scene->routes[0]);

  g_assert_cmpint(draw_scene_pick_node(scene, (DrawPoint){ 310, -40 }), ==, 1);
  g_assert_cmpint(draw_scene_pick_node(scene, middle), ==, -1);
  g_assert_cmpint(draw_scene_pick_edge(scene, (DrawPoint){ middle.x, middle.y + 5 }, 6), ==, 0);
  g_assert_cmpint(draw_scene_pick_edge(scene, (DrawPoint){ middle.x, middle.y + 7 }, 6), ==, -1);

  draw_scene_shift(scene, (const guint8[]){ FALSE, TRUE }, 0, 100);
  g_assert_cmpint(draw_scene_pick_node(scene, (DrawPoint){ 310, 60 }), ==, 1);
  g_assert_cmpint(draw_scene_pick_edge(scene, (DrawPoint){ 290, 50 + DRAW_NODE_HEIGHT / 2.0 }, 1), ==, 0);
}

int
main(int argc, char **argv)
{
  /* No private home for each test, since the font libraries keep their caches there. */
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scene/corpus", test_corpus);
  g_test_add_func("/scene/long-text", test_long_text);
  g_test_add_func("/scene/edge-across-note", test_edge_across_note);
  g_test_add_func("/scene/columns", test_columns);
  g_test_add_func("/scene/edges-avoid-nodes", test_edges_avoid_nodes);
  g_test_add_func("/scene/picking", test_picking);
  return g_test_run();
}
