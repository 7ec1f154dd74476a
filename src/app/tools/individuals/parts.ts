import './individuals.css';

export { PersonFields } from './PersonFields';
export { PersonMarks } from './PersonMarks';
