import type { JSX } from 'preact';
import Gallery from '../../app/dialogs/Gallery';
import type { DialogProps } from '../../app/feature';

export default function LessonGallery(props: DialogProps): JSX.Element {
  const onChosen = (): void => {
    props.layout.closeDrawer();
    props.onClose();
  };
  return <Gallery {...props} prefix="lessons/" onClose={onChosen} />;
}
